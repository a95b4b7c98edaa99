package local

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"quoth/core/bundle"
)

// Limits on fetching a published bundle. MaxFileSize holds too.
const (
	fetchTime    = 30 * time.Second // for one file
	maxRedirects = 5
	fetchers     = 8 // files on their way at once
)

// OpenURL opens a published bundle by the http or https address of its folder, or of a
// site that has that folder at quoth/. It fetches nothing that is not under the address,
// and its results have absolute links. When ctx ends, so does all its fetching.
func OpenURL(ctx context.Context, address string) (*Bundle, error) {
	given, err := url.Parse(address)
	if err != nil || given.Scheme != "http" && given.Scheme != "https" || given.Host == "" || given.RawQuery != "" {
		return nil, errors.New("a bundle's address is that of its folder, such as https://example.org/quoth/, with no query")
	}
	given.Path, given.RawPath, given.Fragment = strings.TrimSuffix(given.Path, "/"+bundle.ManifestName), "", ""
	given = given.JoinPath("/")
	for _, folder := range []*url.URL{given, given.JoinPath("quoth/")} {
		shown := *folder
		shown.User = nil // a password belongs in no link and no message
		b, err := newBundle(&Bundle{read: fromURL(ctx, folder, given), name: shown.String(), folder: &shown})
		if !errors.Is(err, errMissing) {
			return b, err
		}
	}
	given.User = nil
	return nil, fmt.Errorf("%s holds no bundle, as %s is missing", given, bundle.ManifestName)
}

// IsURL reports whether a bundle's name is an address for OpenURL, and no folder for Open.
func IsURL(name string) bool {
	scheme, _, _ := strings.Cut(strings.ToLower(name), "://")
	return scheme != strings.ToLower(name) && (scheme == "http" || scheme == "https")
}

func fromURL(ctx context.Context, folder, limit *url.URL) fileReader {
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: fetchers, IdleConnTimeout: fetchTime,
		DisableCompression: true, // the files are gzipped already
	}
	client := &http.Client{Transport: transport, Timeout: fetchTime, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		switch {
		case !isUnder(next.URL, limit):
			return fmt.Errorf("the server redirects to %.300q, which is not under the bundle's address; if you trust that place, name it", next.URL.Redacted())
		case len(via) > maxRedirects:
			return fmt.Errorf("the server redirects more than %d times", maxRedirects)
		}
		return nil
	}}
	return func(name string) ([]byte, error) {
		data, err := fetch(ctx, client, folder.JoinPath(name), name == bundle.ManifestName)
		if slow, ok := errors.AsType[interface {
			error
			Timeout() bool
		}](err); ok && slow.Timeout() && ctx.Err() == nil {
			return nil, fmt.Errorf("the file did not arrive within the limit of %v", fetchTime)
		}
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // the caller names the file
		}
		return data, err
	}
}

func isUnder(address, folder *url.URL) bool {
	// Servers differ on what a backslash, or dots before a semicolon, mean.
	climbs := slices.ContainsFunc(strings.Split(address.Path, "/"), func(name string) bool { return strings.HasPrefix(name, "..") })
	return address.Scheme == folder.Scheme && strings.EqualFold(address.Host, folder.Host) && !climbs && !strings.Contains(address.Path, `\`) &&
		strings.HasPrefix(path.Clean("/"+address.Path), "/"+strings.TrimPrefix(folder.Path, "/"))
}

func fetch(ctx context.Context, client *http.Client, address *url.URL, mayChange bool) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if request.Header.Set("User-Agent", "quoth"); mayChange {
		request.Header.Set("Cache-Control", "no-cache")
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusNotFound || status == http.StatusGone:
		return nil, fs.ErrNotExist
	case status != http.StatusOK:
		return nil, fmt.Errorf("the server answers %d %s", status, http.StatusText(status))
	case response.ContentLength > MaxFileSize:
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, MaxFileSize+1))
	switch {
	case len(data) > MaxFileSize:
		return nil, errTooLarge
	case err == nil && bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")): // some hosts answer any address with their home page
		return nil, fs.ErrNotExist
	}
	return data, err
}

// siteRoot returns what goes before a link that starts with a slash, given the base URL of the pack.
func siteRoot(folder *url.URL, base string) string {
	root := url.URL{Path: ".."}
	if base != "" { // which every link then starts with
		root.Path = "/"
	}
	return strings.TrimSuffix(folder.ResolveReference(&root).String(), "/")
}
