// The three tools that are compared: how each packs a site and is asked in a page.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as api from "../src/api";
import { pageKey } from "../src/engine/links";
import { QUOTH, quoth, temporaryFolder } from "../test/support/quoth";
import { type Corpus, contentWords, type Passage } from "./corpus";
import { importInstalled, installed } from "./installed";

/** Runs in the page. `query` has been through the tool's `phrase`. */
export type Search = (query: string, limit: number) => Promise<Passage[]>;

export interface Tool {
  name: string;
  /** Does any untimed preparation, and returns the command that packs `docs` into `output`. */
  packCommand(corpus: Corpus, docs: string, output: string): Promise<string[]>;
  /** Runs in the page, where the output is served at /search/. It may refer to nothing outside itself. */
  load: (importScript: <T>(url: string) => Promise<T>) => Promise<Search>;
  /** Puts a question as the tool does best with it. */
  phrase(question: string): string;
  /** Turns the `page` of its results into paths inside the docs. */
  pageNamer?(corpus: Corpus): (page: string) => string;
}

const withoutStopWords = (question: string) => contentWords(question).join(" ") || question;

export const quothTool: Tool = {
  name: "Quoth",
  packCommand: async (_, docs, output) => [QUOTH, "pack", docs, "-o", output, "--cache", `${output}-cache`],
  load: async (importScript) => {
    const docs = await (await importScript<typeof api>("/search/quoth.js")).open();
    Object.assign(window, { draft: (query: string) => docs.draft?.(query) });
    return async (query, limit) => (await docs.ask(query, { limit })).results;
  },
  phrase: (question) => question,
};

/** Its files are as large and its questions as quick as with the encoder. Only the answers differ. */
export const quickTool: Tool = {
  ...quothTool,
  name: "Quoth --quick",
  packCommand: async (...args) => [...(await quothTool.packCommand(...args)), "--quick"],
};

interface Pagefind {
  search(query: string): Promise<{ results: { data(): Promise<{ raw_url: string; plain_excerpt: string }> }[] }>;
}

export const pagefindTool: Tool = {
  name: "Pagefind",
  async packCommand(corpus, docs, output) {
    type Resolver = { resolveBinaryPath(names: string[]): string };
    const { resolveBinaryPath } = await importInstalled<Resolver>("pagefind/lib/resolveBinary.js");
    // Pagefind reads only HTML, so it is given other formats as Quoth renders them.
    const site = corpus.sentences.some(({ page }) => page.endsWith(".html")) ? docs : temporaryFolder();
    if (site !== docs) quoth(["pack", docs, "--quick", "--render", "-o", site]);
    return [resolveBinaryPath(["pagefind_extended", "pagefind"]), "--site", site, "--output-path", output];
  },
  load: async (importScript) => {
    const pagefind = await importScript<Pagefind>("/search/pagefind.js");
    return async (query, limit) => {
      const { results } = await pagefind.search(query);
      const pages = await Promise.all(results.slice(0, limit).map((result) => result.data()));
      return pages.map((page) => ({ page: page.raw_url, text: page.plain_excerpt }));
    };
  },
  phrase: withoutStopWords,
  pageNamer(corpus) {
    const pages = new Map(corpus.sentences.map(({ url, page }) => [pageKey(decodeURIComponent(url)), page]));
    return (url) => pages.get(pageKey(url)) ?? url;
  },
};

interface MiniSearchClass {
  loadJSON(json: string, options: object): { search(query: string): Passage[] };
}

const miniSearchTool: Tool = {
  name: "MiniSearch",
  async packCommand(corpus, _, output) {
    const sentences = corpus.sentences.map(({ page, text, context }, id) => ({ id, page, text, context }));
    writeFileSync(`${output}-input.json`, JSON.stringify(sentences));
    cpSync(installed("minisearch/dist/es/index.js"), join(output, "minisearch.js"));
    cpSync(installed("stemmer/index.js"), join(output, "stemmer.js"));
    const script = fileURLToPath(new URL("minisearch-pack.js", import.meta.url));
    return [process.execPath, script, `${output}-input.json`, join(output, "index.json")];
  },
  load: async (importScript) => {
    const [{ default: MiniSearch }, { stemmer }, json] = await Promise.all([
      importScript<{ default: MiniSearchClass }>("/search/minisearch.js"),
      importScript<{ stemmer(word: string): string }>("/search/stemmer.js"),
      fetch("/search/index.json").then((response) => response.text()),
    ]);
    const index = MiniSearch.loadJSON(json, { fields: ["text", "context"], processTerm: (t: string) => stemmer(t) });
    return async (query, limit) => index.search(query).slice(0, limit);
  },
  phrase: withoutStopWords,
};

export const PEERS = [pagefindTool, miniSearchTool];
