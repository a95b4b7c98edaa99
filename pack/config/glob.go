package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// slashed accepts paths as they are typed on Windows.
func slashed(path string) string {
	return strings.ReplaceAll(path, `\`, "/")
}

// Matches reports whether a glob covers the file at path. As in .gitignore, a
// glob covers everything in a folder that it matches, and one without a slash
// matches at any depth. Letter case is ignored.
func Matches(glob, path string) bool {
	glob, path = strings.TrimSuffix(strings.ToLower(slashed(glob)), "/"), strings.ToLower(path)
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}

// Selects reports whether Include and Exclude let the file at path through.
func (c *Config) Selects(path string) bool {
	return (len(c.Include) == 0 || matchesAny(c.Include, path)) && !c.Excludes(path)
}

// Excludes reports whether Exclude covers the file at path.
func (c *Config) Excludes(path string) bool { return matchesAny(c.Exclude, path) }

// Publishes reports whether Publish covers the file at path.
func (c *Config) Publishes(path string) bool { return matchesAny(c.Publish, path) }

func matchesAny(globs []string, path string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return Matches(glob, path) })
}

// Publish returns where the file at path is published under this rule.
func (r PageRule) Publish(path string) string {
	glob := strings.TrimPrefix(strings.TrimPrefix(slashed(r.Match), "./"), "/")
	folder, _ := doublestar.SplitPattern(glob)
	if !strings.ContainsAny(glob, "*?[{") && len(path) > len(glob) {
		folder = strings.TrimSuffix(glob, "/")
	}
	if len(path) > len(folder) && strings.EqualFold(path[:len(folder)+1], folder+"/") {
		path = path[len(folder)+1:]
	}
	return slashed(*r.PublishedAs) + "/" + path
}
