/**
 * Quoth's JavaScript API, the same in browsers and in Node.
 * Every offset counts Unicode code points, so index `[...text]`, not `text`.
 */

/** Loads the engine and the bundle's manifest. Rejects with a {@link QuothError}. */
export function open(options?: OpenOptions): Promise<Docs>;

/** Extracts who, what, when, where and why from one sentence. The first call loads the model. */
export function fivew(text: string, options?: FiveWOptions): Promise<FiveW>;

export interface OpenOptions {
  /** A packed folder, or several to ask as one. In Node, a path or an http(s) URL. */
  bundle?: BundleSource | BundleSource[];
  /** The address of an `/ask` endpoint to use in place of the local engine. */
  endpoint?: string | URL;
  /** Where the site's root is served, for a bundle packed without a base URL. */
  base?: string | URL;
}

export type BundleSource = string | URL | { url: string | URL; base?: string | URL };

export interface Docs {
  readonly info: Info;
  ask(question: string, options?: AskOptions): Promise<Reply>;
  /** Stops the engine. Questions asked afterwards are rejected. */
  close(): void;
}

export interface AskOptions {
  /** The most results to return, from 1 to 50. The default is 5. */
  limit?: number;
  /** Keeps pages that have, for every name, one of its values. `path` matches the start of a page's path. */
  filters?: Record<string, string | string[]>;
  /** Lets the last word match as a prefix. */
  typing?: boolean;
  /** Adds each result's proof. */
  explain?: boolean;
  /** Drops the question, so that nothing more is fetched for it. */
  signal?: AbortSignal;
}

export interface Info {
  pages: number;
  sentences: number;
  /** The values that each filter can take. */
  filters: Record<string, string[]>;
  /** The number of pages that have each value of each filter. */
  counts: Record<string, Record<string, number>>;
}

export interface Reply {
  /** False when no result is good enough to present as the answer. */
  answered: boolean;
  results: Result[];
  /** The question's logical form, with `explain`. */
  form?: string;
}

/** One sentence, entry or cell, exactly as its page shows it. */
export interface Result {
  text: string;
  /** The part of `text` that fills the question's gap; empty when unsure. */
  short: string;
  page: string;
  url: string;
  title: string;
  headings: string[];
  label: string;
  stage: "exact" | "synonym" | "hyponym" | "approximate" | "keyword";
  confidence: number;
  highlights: Highlight[];
  kind: "sentence" | "cell" | "code" | "heading" | "label" | "page" | "section";
  /** The ranges of `text` that are set as code. */
  inlineCode?: [start: number, end: number][];
  column?: string;
  before?: string;
  after?: string;
  /** The code or steps that the sentence introduces. */
  code?: string;
  steps?: string[];
  meta?: Record<string, string>;
  proof?: Step[];
}

export interface Highlight {
  start: number;
  end: number;
  /** Above 0 and at most 1. */
  weight: number;
}

/** How one predicate of the question was met. */
export interface Step {
  goal: string;
  fact?: string;
  asked: string;
  found?: string;
  match: "exact" | "synonym" | "hyponym" | "similar" | "spelling" | "missing";
  where?: "sentence" | "label" | "heading" | "title";
  bindings?: string[];
}

export interface FiveWOptions {
  /** One extractor, or a way of combining the three. The default is `answer-level`. */
  system?: "a" | "b" | "c" | "random" | "majority" | "system-level" | "answer-level";
}

export interface FiveW extends Record<"who" | "what" | "when" | "where" | "why", FiveWField | null> {
  /** The extractor that gave all five answers. */
  system: "a" | "b" | "c";
  /** True when the sentence denies its predicate. */
  negated: boolean;
}

export interface FiveWField {
  text: string;
  spans: [start: number, end: number][];
}

export interface QuothError extends Error {
  name: "QuothError";
  /**
   * `invalid`: an empty question or a bad option. `too-long`: a question over the limit.
   * `bundle`: a file is missing, damaged or unreachable. `engine`: the engine cannot run.
   */
  code: "invalid" | "too-long" | "bundle" | "engine";
}
