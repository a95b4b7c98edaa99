// A tiny project for each recipe of docs/generators.md, published under BASE.

import { answer, FRENCH_ANSWER, HOME, headed, STATIC_PAGE, serverText, titled } from "./pages";

export const BASE = "/team/pebble/";

export interface Sample {
  name: string;
  /** The folder of run.sh whose npm packages the project uses, if not "static". */
  packages?: string;
  files: Record<string, string>;
  build: string;
  output: string;
  /** The theme's own search box, which must be out of sight. */
  themeBox: string;
  /** The page to start from, if not the home page. */
  start?: string;
  /** Whether the theme turns dark with the reader's system. */
  hasDark: boolean;
  /** A page of an older version, whose server listens on port 80, and one in French. */
  older?: string;
  french?: string;
  /** Whether the theme's router changes pages without loading them. */
  hasRouter?: boolean;
  /** Starts the dev server on $PORT, which then reads the answer from `source`, and any quoth.toml from `root`. */
  dev?: { command: string; source: string; root?: string };
  has404?: boolean;
  hasStaticPage?: boolean;
}

const docusaurus: Sample = {
  name: "docusaurus",
  packages: "docusaurus",
  files: {
    "docusaurus.config.js": `export default {
      title: "Pebble", url: "https://example.com", baseUrl: "${BASE}",
      future: { v4: true, faster: true },
      i18n: { defaultLocale: "en", locales: ["en", "fr"] },
      presets: [["classic", { docs: { routeBasePath: "/" }, blog: false }]],
      themeConfig: { colorMode: { respectPrefersColorScheme: true }, navbar: { title: "Pebble" } },
      plugins: ["quoth/docusaurus"],
    };`,
    "docs/index.md": headed("Pebble", HOME),
    "docs/guide/server.md": headed("Server", serverText(answer(9000))),
    "versions.json": '["2.0", "1.0"]',
    "versioned_docs/version-2.0/index.md": headed("Pebble", HOME),
    "versioned_docs/version-2.0/guide/server.md": headed("Server", serverText()),
    "versioned_docs/version-1.0/index.md": headed("Pebble", HOME),
    "versioned_docs/version-1.0/guide/server.md": headed("Server", serverText(answer(80))),
    "i18n/fr/docusaurus-plugin-content-docs/version-2.0/index.md": headed("Pebble", "Pebble garde des fichiers."),
    "i18n/fr/docusaurus-plugin-content-docs/version-2.0/guide/server.md": headed("Serveur", FRENCH_ANSWER),
  },
  build: "docusaurus build",
  output: "build",
  has404: true,
  themeBox: ".DocSearch-Button",
  hasDark: true,
  older: "1.0/",
  french: "fr/",
  hasRouter: true,
  dev: {
    command: "docusaurus start --no-open --host 127.0.0.1 --port $PORT",
    source: "versioned_docs/version-2.0/guide/server.md",
  },
};

const vitepress: Sample = {
  name: "vitepress",
  packages: "vitepress",
  files: {
    "docs/.vitepress/config.mjs": `import { defineConfig } from "vitepress";
      import { withQuoth } from "quoth/vitepress";
      export default withQuoth(defineConfig({
        title: "Pebble", base: "${BASE}",
        locales: { root: { label: "English", lang: "en-US" }, fr: { label: "Français", lang: "fr" } },
        themeConfig: { search: { provider: "local" } },
      }));`,
    "docs/index.md": headed("Pebble", HOME),
    "docs/guide/server.md": headed("Server", serverText()),
    "docs/fr/index.md": headed("Pebble", "Pebble garde des fichiers."),
    "docs/fr/guide/server.md": headed("Serveur", FRENCH_ANSWER),
  },
  build: "vitepress build docs",
  output: "docs/.vitepress/dist",
  has404: true,
  themeBox: "#local-search",
  hasDark: true,
  french: "fr/",
  hasRouter: true,
  dev: { command: "vitepress dev docs --host 127.0.0.1 --port $PORT", source: "docs/guide/server.md", root: "docs" },
};

/** A generator's other bundler or kind of address, and a page that its router does not know. */
function variant(sample: Sample, config: string, [from, to]: [string, string], folder: string): Sample {
  const files = {
    ...sample.files,
    [config]: sample.files[config].replace(from, to),
    [`${folder}/api.html`]: STATIC_PAGE,
  };
  const unused = { dev: undefined, older: undefined, french: undefined, hasDark: false };
  return { ...sample, ...unused, name: `${sample.name}-clean-urls`, files, hasStaticPage: true };
}

function starlight(name: string, components = "{}"): Sample {
  return {
    name,
    packages: "starlight",
    files: {
      "astro.config.mjs": `import starlight from "@astrojs/starlight";
        import quoth from "quoth/starlight";
        export default {
          base: "${BASE}", devToolbar: { enabled: false },
          integrations: [starlight({
            title: "Pebble", components: ${components},
            locales: { root: { label: "English", lang: "en" }, fr: { label: "Français" } },
            plugins: [quoth()],
          })],
        };`,
      "src/content.config.ts": `import { defineCollection } from "astro:content";
        import { docsLoader } from "@astrojs/starlight/loaders";
        import { docsSchema } from "@astrojs/starlight/schema";
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
      "src/Head.astro": `---
import Default from "@astrojs/starlight/components/Head.astro";
import { ClientRouter } from "astro:transitions";
---
<Default /><ClientRouter />`,
      "src/content/docs/index.md": titled("Pebble", HOME),
      "src/content/docs/guide/server.md": titled("Server", serverText()),
      "src/content/docs/fr/guide/server.md": titled("Serveur", FRENCH_ANSWER),
    },
    build: "astro build",
    output: "dist",
    has404: true,
    themeBox: "site-search",
    hasDark: true,
    french: "fr/",
  };
}

function material(name: string, settings: string): Sample {
  return {
    name,
    files: {
      "mkdocs.yml": `site_name: Pebble
site_url: https://example.com${BASE}
theme:
  name: material
  font: false
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, toggle: { icon: material/weather-sunny, name: Dark } }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, toggle: { icon: material/weather-night, name: Light } }
${settings}`,
      "docs/index.md": headed("Pebble", HOME),
      "docs/guide/server.md": headed("Server", serverText()),
    },
    build: "mkdocs build && quoth pack site --add-dialog",
    output: "site",
    has404: true,
    themeBox: ".md-search, .md-header__button[for=__search]",
    hasDark: true,
  };
}

function sphinx(theme: string, themeBox: string, hasDark = false): Sample {
  const heading = (title: string, line = "-") => `${title}\n${line.repeat(title.length)}`;
  return {
    name: `sphinx-${theme}`,
    files: {
      "conf.py": `project = "Pebble"\nhtml_theme = "${theme}"\n`,
      "index.rst": `${heading("Pebble", "=")}\n\n${HOME}\n\n.. toctree::\n   :maxdepth: 1\n\n   guide/server\n`,
      "guide/server.rst": `${heading("Server", "=")}\n\n${serverText(answer(), heading)}\n`,
    },
    build: "sphinx-build -b html . _build/html && quoth pack _build/html --add-dialog",
    output: "_build/html",
    themeBox,
    hasDark,
  };
}

const mdbook: Sample = {
  name: "mdbook",
  files: {
    "book.toml": `[book]\ntitle = "Pebble"\n[output.html]\nsite-url = "${BASE}"\n`,
    "src/SUMMARY.md": "- [Pebble](README.md)\n- [Server](guide/server.md)\n",
    "src/README.md": headed("Pebble", HOME),
    "src/guide/server.md": headed("Server", serverText()),
  },
  build: "mdbook build && quoth pack book --add-dialog",
  output: "book",
  has404: true,
  themeBox: "#mdbook-search-toggle",
  hasDark: true,
};

function hugo(name: string, settings: string, files: Record<string, string> = {}): Sample {
  return {
    name,
    files: {
      "hugo.toml": `baseURL = "https://example.com${BASE}"\ntitle = "Pebble"\n${settings}`,
      "content/_index.md": titled("Pebble", HOME),
      "content/docs/_index.md": titled("Guide", "The guide has one chapter."),
      "content/docs/server.md": titled("Server", serverText()),
      ...files,
    },
    build: "hugo && quoth pack public --add-dialog",
    output: "public",
    themeBox: ".td-search",
    hasDark: false,
  };
}

const docsy = `theme = "@docsy/theme"
themesDir = "../../node_modules"
module.mounts = [
  { source = "../../node_modules/bootstrap", target = "assets/vendor/bootstrap" },
  { source = "../../node_modules/@fortawesome/fontawesome-free", target = "assets/vendor/Font-Awesome" },
  { source = "../../node_modules/@fortawesome/fontawesome-free/webfonts", target = "static/webfonts" },
]
[params]
offlineSearch = true
[params.ui]
showLightDarkModeMenu = true
`;
const bareLayout = "<!doctype html><title>{{ .Title }}</title><main><h1>{{ .Title }}</h1>{{ .Content }}</main>";

export const SAMPLES: Sample[] = [
  docusaurus,
  variant(docusaurus, "docusaurus.config.js", ["future: { v4: true, faster: true }", "trailingSlash: false"], "static"),
  vitepress,
  variant(vitepress, "docs/.vitepress/config.mjs", ["title:", "cleanUrls: true, title:"], "docs/public"),
  {
    ...starlight("starlight"),
    dev: { command: "astro dev --host 127.0.0.1 --port $PORT", source: "src/content/docs/guide/server.md" },
  },
  { ...starlight("starlight-router", '{ Head: "./src/Head.astro" }'), hasRouter: true },
  material("material", ""),
  material("material-no-search", "  features: [navigation.instant]\nplugins: []\n"),
  sphinx("alabaster", "#searchbox"),
  sphinx("classic", "#searchbox"),
  sphinx("sphinx_rtd_theme", "#rtd-search-form"),
  sphinx("furo", ".sidebar-search-container", true),
  sphinx("pydata_sphinx_theme", ".search-button__button", true),
  sphinx("sphinx_book_theme", ".search-button__button", true),
  mdbook,
  { ...hugo("docsy", docsy, { "static/robots.txt": "" }), has404: true, start: "docs/", hasDark: true },
  hugo("hugo", "", { "layouts/all.html": bareLayout }),
];
