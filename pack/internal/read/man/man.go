// Package man reads man pages through mandoc.
package man

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// Reader reads man(7) and mdoc(7) pages.
var Reader = model.Reader{
	Format: model.Man, MaxSize: model.MaxFileSize, Read: readMan,
	Reads: func(extension string) bool {
		return extension == ".man" || extension == ".mdoc" || manSection.MatchString(extension)
	},
	Refuse: func(data []byte) string {
		if looksLikeRoff(data) {
			return ""
		}
		return "not a man page"
	},
}

// manSection matches extensions such as .1, .3pm and .1ssl.
var manSection = regexp.MustCompile(`^\.[1-9]([a-y][a-z]{0,7})?$`)

// ErrNoMandoc is returned for a man page when the mandoc program is missing.
var ErrNoMandoc = errors.New("man pages need the mandoc program: install it with " +
	"`apt install mandoc`, `dnf install mandoc` or `brew install mandoc`, or exclude them")

// mandocTimeout stops a page whose macros loop: roff is a programming language.
const mandocTimeout = 10 * time.Second

var (
	roffMacro = regexp.MustCompile(`(?m)^(\x{feff})?[.'][ \t]*(TH|SH|Dd|Dt|Sh|so)\b`)
	soRequest = regexp.MustCompile(`(?m)^\.so[ \t]+(\S+).*$`)
	soStub    = regexp.MustCompile(`^(?:(?:[.']\\".*)?\n)*\.so[ \t]+(\S+)\s*(?:[.']\\".*\s*)*$`)
)

// looksLikeRoff tells a man page from the likes of libz.so.1 and notes-2.1.
func looksLikeRoff(data []byte) bool {
	if roffMacro.Match(data) {
		return true
	}
	text, _, err := plain.Decode(data)
	return err == nil && roffMacro.Match(text)
}

func readMan(ctx context.Context, page *model.Page, data []byte, o model.Options) error {
	const maxStubSize = 8 << 10
	if stub := soStub.FindSubmatch(data[:min(len(data), maxStubSize)]); stub != nil && len(data) < maxStubSize {
		page.AliasOf = string(stub[1])
		return nil
	}
	data, err := expandIncludes(data, o.Include)
	if err != nil {
		return err
	}
	rendered, err := mandoc(ctx, data, o.EmptyDir)
	if err != nil {
		return err
	}
	name := path.Base(plain.TrimGzip(page.Path))
	section := path.Ext(name)
	page.Subject = strings.TrimSuffix(name, section)
	page.Title = page.Subject
	if manSection.MatchString(section) {
		page.Title += "(" + section[1:] + ")"
	}
	return dom.WithTree(rendered, func(tree *html.Node) {
		if text := dom.Find(tree, func(n *html.Node) bool { return dom.HasClass(n, "manual-text") }); text != nil {
			restructure(text)
			restyle(text, page.Subject)
			linkReferences(text)
			walk.New(&page.Document, o).Read(text)
		}
	})
}

// expandIncludes puts each file that the page includes in the place of its .so request.
func expandIncludes(data []byte, include func(name string) []byte) ([]byte, error) {
	const maxIncludes = 64
	for count := 0; include != nil && (bytes.HasPrefix(data, []byte(".so")) || bytes.Contains(data, []byte("\n.so"))); count++ {
		at := soRequest.FindSubmatchIndex(data)
		if at == nil {
			break
		}
		if count == maxIncludes {
			return nil, fmt.Errorf("makes more than %d .so requests, which is the limit", maxIncludes)
		}
		name := string(data[at[2]:at[3]])
		included, err := plain.Unpack(include(name), model.MaxFileSize)
		if err == nil {
			included, _, err = plain.Decode(included)
		}
		if err == nil {
			err = plain.CheckSize(int64(len(data)+len(included)), model.MaxFileSize)
		}
		if err != nil {
			return nil, fmt.Errorf("including %q: %w", name, err)
		}
		data = slices.Concat(data[:at[0]], included, data[at[1]:])
	}
	return data, nil
}

// mandoc renders a page as HTML.
func mandoc(ctx context.Context, source []byte, emptyDir string) ([]byte, error) {
	if emptyDir == "" {
		return nil, errors.New("no empty folder was given for mandoc to run in")
	}
	ctx, cancel := context.WithTimeout(ctx, mandocTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "mandoc", "-Thtml", "-Ofragment", "-Kutf-8", "-Ios=")
	cmd.Dir, cmd.Stdin = emptyDir, bytes.NewReader(source)
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, ErrNoMandoc
	} else if err != nil {
		return nil, err
	}
	rendered, readErr := io.ReadAll(io.LimitReader(stdout, model.MaxFileSize+1))
	if err := plain.CheckSize(int64(len(rendered)), model.MaxFileSize); err != nil {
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
