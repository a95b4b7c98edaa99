package pack

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The cache holds a folder for each site, and drops the least recently used.
const (
	maxCachedSites = 16
	maxCacheSize   = 1 << 30
	maxCacheAge    = 30 * 24 * time.Hour
)

// DefaultCacheDir is Quoth's folder in the user's cache, or "" if there is none.
func DefaultCacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "quoth")
}

// checkCacheDir refuses a cache that would be served or published with the docs,
// since it holds the text of other sites and of drafts.
func checkCacheDir(cacheDir, docs string) error {
	relative, inside := within(docs, cacheDir)
	hidden := strings.Contains("/"+filepath.ToSlash(relative), "/.") && relative != "."
	if cacheDir != "" && inside && !hidden {
		return fmt.Errorf("the cache %s would be published with the docs folder; keep it elsewhere, or in a folder whose name starts with a dot", cacheDir)
	}
	return nil
}

// siteCache returns the folder in which to keep work on docs, or "" if there can
// be none. A cache only saves time, so its failures are never errors.
func siteCache(cacheDir, docs string) string {
	docs, err := filepath.Abs(docs)
	if cacheDir == "" || err != nil {
		return ""
	}
	key := sha256.Sum256([]byte(docs))
	dir := filepath.Join(cacheDir, fmt.Sprintf("site-%x", key[:8]))
	now := time.Now()
	if os.MkdirAll(dir, 0o700) != nil || os.Chtimes(dir, now, now) != nil {
		return ""
	}
	return dir
}

// trimCache keeps the most recently used site, and as many others as the limits allow.
func trimCache(cacheDir string, maxSize int64) {
	entries, _ := os.ReadDir(cacheDir)
	var sites []fs.FileInfo
	for _, entry := range entries {
		// The user may have named a folder that holds other things too.
		ours, _ := filepath.Match("site-"+strings.Repeat("[0-9a-f]", 16), entry.Name())
		if info, err := entry.Info(); ours && err == nil && info.IsDir() {
			sites = append(sites, info)
		}
	}
	slices.SortFunc(sites, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, site := range sites {
		dir := filepath.Join(cacheDir, site.Name())
		total += folderSize(dir)
		if i > 0 && (i >= maxCachedSites || total > maxSize || time.Since(site.ModTime()) > maxCacheAge) {
			_ = os.RemoveAll(dir)
		}
	}
}

func folderSize(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}
