package source_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/config"
	"quoth/pack/internal/source"
)

func matter(fields string) string { return "---\n" + fields + "\n---\nText." }

// project is a generator's files. Each page's line is "path address", where the
// address "-" means that it is not published, and may go on with its front matter.
type project struct {
	docs   string
	others files
	pages  string
}

func (p project) check(t *testing.T, generator string, cfg config.Config) {
	t.Helper()
	dir, want := p.others.write(t, t.TempDir()), map[string]string{}
	for line := range strings.Lines(strings.TrimSpace(p.pages)) {
		parts := strings.SplitN(strings.TrimSpace(line)+" ", " ", 3)
		files{parts[0]: matter(strings.ReplaceAll(parts[2], "; ", "\n")) + " " + parts[0]}.write(t, filepath.Join(dir, p.docs))
		if parts[1] != "-" {
			want[parts[0]] = parts[1]
		}
	}
	site, err := source.Read(t.Context(), filepath.Join(dir, p.docs), cfg, source.Options{})
	require.NoError(t, err)
	assert.Equal(t, generator, site.Generator)
	assert.Equal(t, want, urls(site))
}

func TestDocusaurus(t *testing.T) {
	project{".", files{
		"versions.json": `["2.0", "1.0"]`,
		"docusaurus.config.ts": `export default { baseUrl: '/kiln/', i18n: {defaultLocale: 'en', locales: ['en', 'fr']},
			plugins: [['@docusaurus/plugin-content-docs', {id: 'api', path: 'ref', routeBasePath: 'api', exclude: ['old/**']}]] }`,
	}, `
		docs/01-a/2024-01-b.md /kiln/docs/next/a/2024-01-b/
		docs/_parts/c.md -
		versioned_docs/version-2.0/d.md /kiln/docs/ slug: /
		versioned_docs/version-1.0/e/README.md /kiln/docs/1.0/e/
		versioned_docs/version-0.1/f.md -
		i18n/fr/docusaurus-plugin-content-docs/version-2.0/g.md /kiln/fr/docs/g/
		blog/2020-03-04-hello/index.md /kiln/blog/2020/03/04/hello/
		src/pages/about.md /kiln/about/
		ref/h.md /kiln/api/h/
		ref/old/i.md -
		README.md -`}.check(t, "Docusaurus", config.Config{})
	project{"docs", files{"website/docusaurus.config.js": `module.exports = {trailingSlash: false, presets: [['classic', {docs: {path: '../docs'}}]]}`},
		"a.md /docs/b id: b"}.check(t, "Docusaurus", config.Config{})
}

func TestVitePress(t *testing.T) {
	project{"src", files{".vitepress/config.mts": `export default defineConfig({ srcDir: 'src', base: '/k/', cleanUrls: true, srcExclude: ['**/TODO.md'],
		rewrites: {'en/:rest*': ':rest*', 'packages/:name/src/:page': ':name/:page'} })`}, `
		en/guide/a.md /k/guide/a
		packages/p/src/index.md /k/p/
		x/TODO.md -
		x/[name].md -`}.check(t, "VitePress", config.Config{})
}

func TestStarlight(t *testing.T) {
	astro := files{"astro.config.mjs": `export default defineConfig({ base: '/k', integrations: [starlight({})] })`}
	project{"src/content/docs", astro, `
		index.mdx /k/
		Guides/V1.2.md /k/guides/v12/
		b.md /k/other/place/ slug: other/place
		_c.md -`}.check(t, "Starlight", config.Config{})
	project{"src/content/docs/en", astro, "a/index.md /k/en/a/"}.check(t, "Starlight", config.Config{})
}

func TestMkDocs(t *testing.T) {
	project{"docs", files{"docs/team/.meta.yml": "draft: true", "mkdocs.yml": `site_url: https://example.com/k/
plugins: [meta, blog]
exclude_docs: |
  _*.md  # partials
  !_kept.md
draft_docs: wip/`}, `
		a/README.md /k/a/
		a/b.md /k/a/b/ slug: ignored
		a/_c.md -
		_kept.md /k/_kept/
		x/wip/d.md -
		team/e.md -
		blog/posts/f.md /k/blog/2021/05/06/hello-world/ date: 2021-05-06; title: Hello World`}.check(t, "MkDocs", config.Config{})
	project{"docs", files{"mkdocs.yml": "use_directory_urls: false"}, "a.md /a.html"}.check(t, "MkDocs", config.Config{})
}

func TestMdBook(t *testing.T) {
	project{"text", files{"book.toml": "book.src = 'text'", "text/SUMMARY.md": "- [A](./a/README.md)\n- [Soon]()\n<!-- - [B](b.md) -->"}, `
		a/README.md /a/
		b.md -`}.check(t, "mdBook", config.Config{})
}

func TestHugo(t *testing.T) {
	hugo := files{"hugo.yaml": `baseURL: https://example.com/k/
languages: {en: {weight: 1}, fr: {weight: 2}}
permalinks: {blog: "/:year/:month/:slug/"}
cascade: [{target: {path: /staff/**}, draft: true}]`,
		"content/wip/_index.md": "---\ncascade:\n- build: {render: never}\n  _target: {kind: page}\n---",
	}
	project{"content", hugo, `
		a/_index.md /k/a/
		a/B.fr.md /k/fr/a/b/
		a/bundle/index.md /k/a/c/ slug: c
		a/bundle/part.md -
		d.md /k/x/y.html url: /x/y.html
		blog/e.md /k/2021/05/big-day/ date: 2021-05-06; title: Big Day
		blog/f.md - date: 2999-01-01T10:00:00+02:00
		staff/g.md -
		staff/h.md /k/staff/h/ draft: false
		wip/deep/i.md -`}.check(t, "Hugo", config.Config{})
	project{"content/wip/deep", hugo, "i.md -\nj.md /k/wip/deep/j/ build: {render: always}"}.check(t, "Hugo", config.Config{})
}

func TestHugosFieldsHoldWithoutItsConfiguration(t *testing.T) {
	project{".", files{"wip/_index.md": "+++\n[cascade]\ndraft = true\n+++"}, `
		a.md /a.html date: 2999-01-01
		b.md - publishDate: 2999-01-01
		c.md - expiryDate: 2001-01-01
		wip/d.md -`}.check(t, "", config.Config{Include: []string{"?.md"}})
}

func TestJekyll(t *testing.T) {
	project{".", files{"_site/a.html": "Built.", "_config.yml": `baseurl: /k
permalink: pretty
exclude: [notes]
collections: {docs: {output: true}, data_only: {}}
defaults: [{scope: {path: staff}, values: {published: false}}]`}, `
		a.md /k/a/
		_docs/g/b.md /k/docs/g/b/
		_data_only/c.md -
		_posts/2020-03-04-d.md /k/news/2020/03/04/d/ categories: News
		_posts/2999-01-01-e.md -
		notes/f.md -
		staff/g.md -`}.check(t, "Jekyll", config.Config{})
}

func TestSettingsWinOverTheGenerator(t *testing.T) {
	site := files{"docusaurus.config.js": `module.exports = {baseUrl: '/k/'}`}
	for want, cfg := range map[string]config.Config{
		"/manual/a/b/":           {BaseURL: "/manual/"},
		"/k/docs/a/b/index.html": {URLStyle: "file", Generator: "auto"},
		"/k/docs/a/b":            {URLStyle: "clean"},
		"/x/01-b.html":           {Pages: []config.PageRule{{Match: "a/**", PublishedAs: new("x")}}},
	} {
		project{"docs", site, "a/01-b.md " + want}.check(t, "Docusaurus", cfg)
	}
	project{"docs", site, "_a.md /_a.html"}.check(t, "", config.Config{Generator: "none"})
}

func TestOtherFoldersOfAProjectAreNotTheGenerators(t *testing.T) {
	project{"notes", files{"mkdocs.yml": "site_name: K"}, "a.md /a.html"}.check(t, "", config.Config{})
	project{"_site", files{"_config.yml": "title: K"}, "a.md /a.html"}.check(t, "", config.Config{})

	dir := files{"mkdocs.yml": "nav: [", "docs/a.md": "A."}.write(t, t.TempDir())
	_, err := source.Read(t.Context(), filepath.Join(dir, "docs"), config.Config{}, source.Options{})
	assert.ErrorContains(t, err, "mkdocs.yml")
}
