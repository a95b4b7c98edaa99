package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"quoth/pack"
	"quoth/pack/internal/encode"
	"quoth/pack/internal/inject"
	"quoth/pack/internal/source"
)

// namesPerReason is how many skipped files a summary names for each reason.
const namesPerReason = 3

// progress shows one bar after another on standard error, and leaves none behind.
type progress struct {
	mutex   sync.Mutex
	started time.Time
	stage   string
	bar     *progressbar.ProgressBar
}

func newProgress() *progress { return &progress{started: time.Now()} }

func (p *progress) update(stage string, done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if stage != p.stage {
		p.stage = stage
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30),
			progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionThrottle(50*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn stops nothing
}

// finish clears the bar and returns the time since the start.
func (p *progress) finish() time.Duration {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
	return time.Since(p.started)
}

func warnUnreadable(skipped []source.Skip) {
	for _, skip := range skipped {
		if skip.Unreadable {
			warn("cannot read %s: %s", skip.Path, skip.Reason)
		}
	}
}

func printSummary(out *output, s pack.Summary, elapsed time.Duration, verbose bool) {
	out.line("Packed %s, %s and %s into a %s index in %.1f s.", out.paint(bold, count(s.Pages, "page")),
		count(s.Sentences, "sentence"), count(s.Terms, "term"), size(s.IndexSize), elapsed.Seconds())
	if s.TooLargeToEncode {
		out.line("The site has more than %s, so it was packed as with --quick.", count(encode.MaxEncodedPassages, "passage"))
	}
	if s.Generator != "" {
		out.line("Followed the rules of %s, found in %s.", s.Generator, printable(s.GeneratorFile))
	}
	for _, filter := range s.Filters {
		values := make([]string, len(filter.Values))
		for i, value := range filter.Values {
			values[i] = fmt.Sprintf("%s (%d)", value, filter.Counts[i])
		}
		if len(values) > 1 {
			out.line("Pages by %s: %s", printable(filter.Name), out.paint(faint, some(values, verbose)))
		}
	}
	printSkipped(out, s.Skipped, verbose)
	printLosses(out, s.Losses, verbose)
	if verbose && len(s.Copied) > 0 {
		out.line("Copied %s: %s", count(len(s.Copied), "file"), out.paint(faint, strings.Join(s.Copied, ", ")))
	}
	if s.Output != "" {
		out.line("Wrote %s (%s) to %s.", count(s.Files, "file"), size(s.Size), out.paint(bold, s.Output))
	}
	for _, place := range slices.Sorted(maps.Keys(s.Dialogs)) {
		where := "in place of the " + place + " theme's search box"
		if place == inject.Button {
			where = "as a button in the corner"
		}
		out.line("The dialog is on %s, %s.", count(s.Dialogs[place], "page"), where)
	}
	if s.Rendered {
		out.line("The site starts at %s.", printable(filepath.Join(s.Output, "index.html")))
	}
}

func printSkipped(out *output, skipped []source.Skip, verbose bool) {
	if len(skipped) == 0 {
		return
	}
	byReason := map[string][]string{}
	for _, skip := range skipped {
		reason := skip.Reason
		if skip.Unreadable {
			reason = "unreadable" // each has had a warning with its own cause
		}
		byReason[reason] = append(byReason[reason], skip.Path)
	}
	out.line("Skipped %s:", count(len(skipped), "file"))
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		out.line("  %s: %s", printable(reason), out.paint(faint, some(byReason[reason], verbose)))
	}
}

func printLosses(out *output, losses source.Losses, verbose bool) {
	if guessed := losses.Guessed; len(guessed) > 0 {
		out.line("Guessed the encoding of %s (%s): %s", count(len(guessed), "file"), source.GuessedAdvice, out.paint(faint, some(guessed, verbose)))
	}
	if len(losses.Repeated) == 0 {
		return
	}
	out.line("Dropped %s that most pages repeat (%s):", count(len(losses.Repeated), "text"), source.RepeatedAdvice)
	for i, repeat := range losses.Repeated {
		if !verbose && i == namesPerReason {
			out.line("  and %d more", len(losses.Repeated)-i)
			return
		}
		out.line("  %s: %s", printable(fmt.Sprintf("%.200q", repeat.Text)), out.paint(faint, some(repeat.Pages, verbose)))
	}
}

// some names the first few files, or all of them.
func some(names []string, all bool) string {
	if all || len(names) <= namesPerReason {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:namesPerReason], ", "), len(names)-namesPerReason)
}
