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
  /**
   * In a browser, gives results to show while the models download: a look-up's whole reply, or the
   * passages that share most of a question's words. Gives undefined once `ask` is as quick.
   */
  draft?(question: string, options?: AskOptions): Promise<Reply | undefined>;
  /** In a browser, starts to download what every question needs. */
  fetchAhead?(): void;
  /** Stops the engine. Questions asked afterwards are rejected. */
  close(): void;
}

export interface AskOptions {
  /** The most results to return, from 1 to 50. The default is 5. */
  limit?: number;
  /** Keeps pages that have, for every name, one of its values. "" matches a page without any, and `path` the start of a page's path. */
  filters?: Record<string, string | string[]>;
  /** Lets the last word match as a prefix, and rules out the verdict `none`. */
  typing?: boolean;
  /** Adds each result's proof, which takes longer. */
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
  /** For `version` and `language`, the value of the pages under each address. The longest address decides. */
  areas: Record<string, Record<string, string>>;
}

/**
 * `answer`: the first result answers the question. `lookup`: the query names something, which is the first result.
 * `related`: the results probably help. `none`: there is evidence that the docs do not cover the question.
 */
export type Verdict = "answer" | "lookup" | "related" | "none";

export interface Reply {
  verdict: Verdict;
  /** True only for the verdict `answer`. */
  answered: boolean;
  results: Result[];
  /** The question's logical form, with `explain`. */
  form?: string;
}

/** A passage, a section or a page. */
export interface Result {
  /** The key sentence, exactly as its page shows it. */
  text: string;
  /** All that a card shows, as plain text of at most 900 characters. */
  passage: string;
  parts: Part[];
  /** Set where the proof shows that the passage affirms or denies the question. */
  yesNo?: "yes" | "no";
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
  kind: "sentence" | "cell" | "code" | "heading" | "label" | "section" | "page";
  /** The ranges of `text` that are set as code. */
  inlineCode?: [start: number, end: number][];
  column?: string;
  before?: string;
  after?: string;
  /** The code or steps that the sentence introduces. */
  code?: string;
  steps?: string[];
  meta?: Record<string, string>;
  /** The page's filter values. */
  filters?: Record<string, string[]>;
  proof?: Step[];
  checks?: Check[];
}

/** A piece of a passage. */
export interface Part {
  kind: "sentence" | "item" | "cell" | "code";
  text: string;
  /** The full text, where `text` had to be cut. */
  whole?: string;
  /** Marks the first part of a paragraph, item, cell or block of code. */
  starts?: boolean;
  /** Marks the part that is the result's `text`. */
  key?: boolean;
  column?: string;
  inlineCode?: [start: number, end: number][];
}

/** One thing that was checked before a passage was given as the answer. */
export interface Check {
  check: string;
  passed: boolean;
  detail: string;
}

export interface Highlight {
  start: number;
  end: number;
  /** Above 0 and at most 1. */
  weight: number;
}

/** How one word of the question was met. */
export interface Step {
  goal: string;
  fact?: string;
  asked: string;
  found?: string;
  match: "exact" | "synonym" | "hyponym" | "similar" | "spelling" | "opposite" | "missing";
  where?: "sentence" | "passage" | "label" | "heading" | "title";
  bindings?: string[];
}

export interface FiveWOptions {
  /** One extractor, or a way of combining the three. The default is `answer-level`. */
  system?: "a" | "b" | "c" | "random" | "majority" | "system-level" | "answer-level";
}

export interface FiveW extends Record<"who" | "what" | "when" | "where" | "why", FiveWField | null> {
  /** The extractor whose predicate the answers are for. */
  system: "a" | "b" | "c";
  /** True when the sentence denies its predicate. */
  negated: boolean;
}

export interface FiveWField {
  text: string;
  spans: [start: number, end: number][];
}

export class QuothError extends Error {
  constructor(code: QuothError["code"], message: string);
  readonly name: "QuothError";
  /**
   * `invalid`: an empty question or a bad option. `too-long`: a question over the limit.
   * `bundle`: a file is missing, damaged or unreachable. `engine`: the engine cannot run.
   */
  readonly code: "invalid" | "too-long" | "bundle" | "engine";
}

/** The attributes of `<quoth-ask>`, which docs/dialog.md describes. */
export interface QuothAskAttributes {
  inline?: boolean | "";
  floating?: boolean | "";
  shortcut?: string;
  theme?: "light" | "dark";
  version?: string;
  language?: string;
  /** A JSON object. */
  filters?: string;
  /** A JSON list. */
  suggestions?: string;
  recent?: "off";
  /** A JSON object. */
  strings?: string;
  bundle?: string;
  base?: string;
  endpoint?: string;
  "service-worker"?: string;
}

/** The `detail` of each event. */
export interface QuothEventDetails {
  "quoth-reply": { question: string; reply: Reply; verdict: Verdict };
  "quoth-unanswered": { question: string; reply: Reply; verdict: "related" | "none" };
  /** Cancel this one to hand the address to a router. */
  "quoth-navigate": { url: string; result: Result };
  "quoth-error": { error: Error; question?: string };
}

/** A browser's class, looked up so that this file also compiles for Node, without the DOM's types. */
type DOM<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer Class }> ? Class : object;

export type QuothEvents = {
  [Name in keyof QuothEventDetails]: DOM<"Event"> & { readonly detail: QuothEventDetails[Name] };
};

export interface QuothAskElement extends DOM<"HTMLElement"> {
  /** Opens the dialog, or focuses the inline box, optionally with a question. */
  show(question?: string): void;
  close(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "quoth-ask": QuothAskElement;
  }
  interface GlobalEventHandlersEventMap extends QuothEvents {}
}

// These two are ignored in a project that lacks the framework.

type ReactProperties = QuothAskAttributes & {
  [Name in keyof QuothEvents as `on${Name}`]?: (event: QuothEvents[Name]) => void;
} & { ref?: { current: QuothAskElement | null } | ((element: QuothAskElement | null) => void) | null };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "quoth-ask": ReactProperties & Omit<IntrinsicElements[keyof IntrinsicElements & "div"], "ref">;
    }
  }
}

type VueProperties = QuothAskAttributes & {
  [Name in keyof QuothEvents as Name extends `quoth-${infer Rest}` ? `onQuoth${Capitalize<Rest>}` : never]?: (
    event: QuothEvents[Name],
  ) => void;
};

declare module "vue" {
  interface GlobalComponents {
    "quoth-ask": new () => QuothAskElement & { $props: VueProperties };
  }
}
