package read

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// ErrNoMandoc is returned for a man page when the mandoc program is missing.
var ErrNoMandoc = errors.New("man pages need the mandoc program: install it with " +
	"`apt install mandoc`, `dnf install mandoc` or `brew install mandoc`, or exclude them")

// mandocTimeout stops a page whose macros loop: roff is a programming language.
const mandocTimeout = 20 * time.Second

var (
	roffMacro = regexp.MustCompile(`(?m)^(\x{feff})?[.'][ \t]*(TH|SH|Dd|Dt|Sh|so)\b`)
	soStub    = regexp.MustCompile(`^(?:(?:[.']\\".*)?\n)*\.so[ \t]+(\S+)\s*(?:[.']\\".*\s*)*$`)
)

// looksLikeRoff tells a man page from the likes of libz.so.1 and notes-2.1.
func looksLikeRoff(data []byte) bool {
	text, err := decode(data)
	return err == nil && roffMacro.Match(text)
}

func readMan(ctx context.Context, page *Page, data []byte, o Options) error {
	if stub := soStub.FindSubmatch(data); stub != nil {
		page.AliasOf = string(stub[1])
		return nil
	}
	rendered, err := mandoc(ctx, data)
	if err != nil {
		return err
	}
	name := path.Base(TrimGzip(page.Path))
	section := path.Ext(name)
	page.Subject = strings.TrimSuffix(name, section)
	page.Title = page.Subject
	if manSection.MatchString(section) {
		page.Title += "(" + section[1:] + ")"
	}
	return withTree(rendered, func(tree *html.Node) {
		if text := find(tree, func(n *html.Node) bool { return hasClass(n, "manual-text") }); text != nil {
			restructure(text)
			restyle(text, page.Subject)
			newWalker(&page.Document, o).read(text)
			page.Links = crossReferences(&page.Document)
		}
	})
}

// mandoc renders a page as HTML.
func mandoc(ctx context.Context, source []byte) ([]byte, error) {
	// In an empty folder, a .so request can include no other file.
	empty, err := os.MkdirTemp("", "quoth-man-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.Remove(empty) }()
	ctx, cancel := context.WithTimeout(ctx, mandocTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "mandoc", "-Thtml", "-Ofragment", "-Kutf-8", "-Ios=")
	cmd.Dir, cmd.Stdin = empty, bytes.NewReader(source)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, ErrNoMandoc
	} else if err != nil {
		return nil, err
	}
	rendered, readErr := io.ReadAll(io.LimitReader(stdout, MaxFileSize+1))
	if err := Man.CheckSize(int64(len(rendered))); err != nil {
		cancel()
		_ = cmd.Wait()
		return nil, fmt.Errorf("once its macros are expanded, %w", err)
	}
	if err := errors.Join(cmd.Wait(), readErr); err != nil {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, fmt.Errorf("mandoc did not finish within the limit of %v", mandocTimeout)
		}
		return nil, fmt.Errorf("mandoc failed: %w", err)
	}
	return rendered, nil
}

// crossReferences finds mentions such as "ls(1)" and links them to "ls.1".
func crossReferences(doc *Document) []Link {
	var links []Link
	for _, section := range doc.Sections {
		for _, block := range section.Blocks {
			if block.Kind == Code {
				continue
			}
			for word := range strings.SplitSeq(block.Text, " ") {
				name, rest, _ := strings.Cut(strings.TrimLeft(word, "("), "(")
				number, _, closed := strings.Cut(rest, ")")
				if closed && name != "" && manSection.MatchString("."+number) {
					links = append(links, Link{Path: name + "." + number, Text: name + "(" + number + ")"})
				}
			}
		}
	}
	return links
}
