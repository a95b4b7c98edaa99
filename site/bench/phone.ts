// What a phone feels: a pasted question on a slow line and a slow CPU, with a cold cache, beside Pagefind.

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import { tags } from "../test/support/host";
import type { Corpus } from "./corpus";
import { slowLink, slowRenderers, startHTTP2 } from "./handicaps";
import { percentile, printColumns, type Rows, rounded } from "./report";
import { packedSite, Session } from "./session";
import { pagefindTool, quickTool } from "./tools";

const BITS_PER_SECOND = 1.6e6;
const LATENCY_MS = 150;
const SLOWDOWN = 4;
const READERS = 5;

interface Milestone {
  ms: number;
  bytes: number;
}

type Run = { first: Milestone; whole: Milestone };

const median = (runs: Run[], value: (run: Run) => number) => rounded(percentile(runs.map(value), 0.5));

const ROWS: Rows<Run[]> = {
  "to the first results: s": (runs) => median(runs, ({ first }) => first.ms / 1e3),
  "to the first results: kB": (runs) => median(runs, ({ first }) => first.bytes / 1e3),
  "to the card: s": (runs) => median(runs, ({ whole }) => whole.ms / 1e3),
  "to the card: kB": (runs) => median(runs, ({ whole }) => whole.bytes / 1e3),
};

export async function measurePhone(browser: Browser, corpus: Corpus): Promise<void> {
  const columns: Run[][] = [];
  for (const tool of [quickTool, pagefindTool]) {
    const site = await packedSite(tool, corpus);
    const runs = [];
    for (const question of corpus.asked.slice(0, READERS)) {
      const session = await Session.start(browser, site, tool === quickTool ? tags("", "/search/quoth.js") : "");
      const front = await startHTTP2(session.host.origin);
      await session.page.goto(front.origin, { waitUntil: "networkidle" });
      session.delay = slowLink(BITS_PER_SECOND, LATENCY_MS);
      const restore = await slowRenderers(browser, SLOWDOWN);
      const start = performance.now();
      const now = () => ({ ms: performance.now() - start, bytes: session.arrived });
      const ask = tool === quickTool ? pasteIntoDialog : askPagefind;
      runs.push(await ask(session, tool.phrase(question), now).finally(restore));
      await session.stop();
      front.stop();
    }
    columns.push(runs);
  }
  printColumns([`${corpus.name}, the median of ${columns[0].length} questions`, "Quoth", "Pagefind"], ROWS, columns);
}

async function pasteIntoDialog({ page }: Session, question: string, now: () => Milestone): Promise<Run> {
  // Playwright's own ways of waiting inject a large script, which a slow CPU would feel.
  const until = async (selector: string) => {
    const isShown = `!!document.querySelector("quoth-ask").shadowRoot.querySelector(${JSON.stringify(selector)})`;
    while (!(await page.evaluate(isShown))) await sleep(25);
    return now();
  };
  const decided = '.results[aria-busy="false"] :is(a, .notice)';
  await page.keyboard.press("Control+k");
  await page.keyboard.insertText(question);
  return { first: await until(`.results a, ${decided}`), whole: await until(decided) };
}

/** Pagefind's API is asked without its interface, which would add a script and a pause. */
async function askPagefind(session: Session, query: string, now: () => Milestone): Promise<Run> {
  await session.start(pagefindTool);
  await session.ask(query, 5);
  return { first: now(), whole: now() };
}
