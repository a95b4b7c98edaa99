package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cachedSite makes a site's folder that was last used some time ago.
func cachedSite(t *testing.T, cache, docs string, size int, age time.Duration) string {
	t.Helper()
	dir := siteCache(cache, docs)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "work"), make([]byte, size), 0o600))
	used := time.Now().Add(-age)
	require.NoError(t, os.Chtimes(dir, used, used))
	return dir
}

func TestTheCacheIsBounded(t *testing.T) {
	t.Run("in sites", func(t *testing.T) {
		cache := t.TempDir()
		var sites []string
		for i := range maxCachedSites + 1 {
			sites = append(sites, cachedSite(t, cache, fmt.Sprint(i), 1, time.Duration(i)*time.Minute))
		}
		trimCache(cache, maxCacheSize)
		assert.DirExists(t, sites[maxCachedSites-1])
		assert.NoDirExists(t, sites[maxCachedSites])
	})
	t.Run("in size, but for the site in use", func(t *testing.T) {
		cache := t.TempDir()
		current, other := cachedSite(t, cache, "a", 200, 0), cachedSite(t, cache, "b", 1, time.Hour)
		trimCache(cache, 100)
		assert.DirExists(t, current)
		assert.NoDirExists(t, other)
	})
	t.Run("in age, sparing what is not ours", func(t *testing.T) {
		cache := t.TempDir()
		cachedSite(t, cache, "a", 1, 0)
		stale := cachedSite(t, cache, "b", 1, 2*maxCacheAge)
		foreign := filepath.Join(cache, "site-photos")
		require.NoError(t, os.Rename(cachedSite(t, cache, "c", 1, 2*maxCacheAge), foreign))
		trimCache(cache, maxCacheSize)
		assert.NoDirExists(t, stale)
		assert.DirExists(t, foreign)
	})
}
