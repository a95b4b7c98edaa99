package render

import (
	"bytes"
	"html"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"quoth/pack/internal/read"
	"quoth/site"
)

// floatingDialog keeps clear of a page's own layout, which is not known.
const floatingDialog = `<quoth-ask style="position:fixed;right:16px;bottom:16px;z-index:2147483647"></quoth-ask>`

func scriptTag(root string, offline bool) string {
	folder := html.EscapeString(root) + BundleDir
	if offline {
		return `<script defer src="` + folder + "/" + site.OfflineScript + `"></script>`
	}
	return `<script type="module" src="` + folder + "/" + site.ModuleScript + `"></script>`
}

// IsHTML reports whether a file's name says that it is a plain HTML page.
func IsHTML(name string) bool { return read.FormatOf(name) == read.HTML && read.TrimGzip(name) == name }

// AddDialog returns an HTML page with the dialog added, unless it has the dialog
// already. root is the URL of the site's root, with its final slash.
func AddDialog(page []byte, root string, offline bool) []byte {
	// The tags are ASCII, so they suit every encoding but UTF-16, which becomes UTF-8.
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), page); err == nil && !bytes.Equal(decoded, page) {
		page = append([]byte("\uFEFF"), decoded...)
	}
	if lastIndexFold(page, "<quoth-ask") >= 0 {
		return page
	}
	end := lastIndexFold(page, "</body")
	if end < 0 {
		end = len(page)
	}
	return slices.Concat(page[:end], []byte(scriptTag(root, offline)+floatingDialog), page[end:])
}

// lastIndexFold finds the last tag that starts with start, in any letter case.
func lastIndexFold(page []byte, start string) int {
	for at := len(page); at >= 0; {
		at = bytes.LastIndexByte(page[:at], '<')
		if at >= 0 && bytes.EqualFold(page[at:min(at+len(start), len(page))], []byte(start)) {
			return at
		}
	}
	return -1
}
