// Looks at the dialog, and feeds it replies of a test's own making.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import axe from "axe-core";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { Part, Reply, Result, Verdict } from "../../src/api";
import { tags } from "./host";
import { newPage, startHost } from "./reader";

export const focused = (page: Page) =>
  page.evaluate(() => {
    const active = document.activeElement;
    return active?.shadowRoot?.activeElement?.className ?? active?.localName;
  });

export const isOpen = (page: Page) => page.locator("dialog").isVisible();

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Returns a function that lists the events so far, each with its question and verdict. */
export async function record(page: Page, ...types: string[]) {
  await page.evaluate((listened) => {
    const log: unknown[] = [];
    Object.assign(window, { log });
    const note = ({ type, detail }: Partial<CustomEvent>) => log.push([type, detail?.question, detail?.verdict]);
    for (const type of listened) document.addEventListener(type, note, true);
  }, types);
  return () => page.evaluate("log");
}

/** A promise to hold a response back with. */
export function gate(): { opened: Promise<void>; open(): void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** axe takes a result on the same page, scrolled out of view, for a skip link, and its text fragment for an id. */
export const AXE_RUN = `axe.run(document.querySelector("quoth-ask"), { rules: { "skip-link": { enabled: false } } })
  .then(({ violations }) => violations.map(({ id, nodes }) => id + ": " + nodes[0].html))`;

/** Fails if axe finds a fault, in light or in dark, or if the results overflow sideways. */
export async function audit(page: Page, state: string): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    assert.deepEqual(await page.evaluate(AXE_RUN), [], `${state}, ${colorScheme}`);
  }
  const overflow = await page.locator(".results").evaluate((results) => results.scrollWidth - results.clientWidth);
  assert.equal(overflow, 0, state);
}

/** A result whose passage is `parts`, of which the first is the key unless another is marked. */
export function result(parts: (string | Part)[], fields: Partial<Result> = {}): Result {
  const all = parts.map((part): Part => (typeof part === "string" ? { kind: "sentence", text: part } : part));
  const key = all.find((part) => part.key) ?? Object.assign(all[0], { key: true });
  const page = fields.page ?? "settings.html";
  return {
    ...{ text: key.text, passage: all.map(({ text }) => text).join(" "), parts: all, kind: "sentence", short: "" },
    ...{ page, url: `/${page}#${encodeURIComponent(key.text)}`, title: "Settings", headings: [], label: "" },
    ...{ stage: "exact", confidence: 0.9, highlights: [] },
    ...fields,
  };
}

export function reply(verdict: Verdict, ...results: Result[]): Reply {
  return { verdict, answered: verdict === "answer", results };
}

/** Opens a packed site whose dialog asks `answer` in place of the engine, so that no ranker decides what is drawn. */
export async function scripted(
  t: TestContext,
  root: string,
  answer: (query: URLSearchParams) => Reply | Promise<Reply>,
  options?: BrowserContextOptions,
): Promise<Page> {
  const host = await startHost(t, { root, tags: tags('endpoint="/ask"') });
  const page = await newPage(t, options);
  await page.route("**/info", (route) => route.fulfill({ json: { pages: 1, sentences: 1, base: "", filters: {} } }));
  await page.route(/\/ask\?/, async (route) => {
    await route.fulfill({ json: await answer(new URL(route.request().url()).searchParams) });
  });
  await page.goto(host.origin);
  return page;
}
