// A reader's first question on a slow connection, typed into the real dialog with a cold cache.

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import type { Corpus } from "./corpus";
import { percentile, printTable, rounded } from "./report";
import { packedSite, Session } from "./session";
import { quothTool } from "./tools";

const BITS_PER_SECOND = 9e6;
const LATENCY_MS = 60;
const TYPING_MS = 3000;
const READERS = 10;

interface Observed {
  /** From the last key to the frame that shows its reply. */
  waitMs: number;
  /** Browsers report only tasks of over 50 ms. */
  longTasks: number[];
}

declare const observed: Observed;

export async function measureTyping(browser: Browser, corpus: Corpus): Promise<void> {
  const site = await packedSite(quothTool, corpus);
  const runs = [];
  for (const question of corpus.asked.slice(0, READERS)) runs.push(await typeQuestion(browser, site, question));
  const summary = (values: number[]) => `${rounded(percentile(values, 0.5))} / ${rounded(Math.max(...values))}`;
  const longTasks = runs.flatMap((run) => run.longTasks);
  printTable(
    [`${corpus.name}, ${runs.length} first questions`, "median / worst"],
    [
      ["loaded before the box is touched, kB", summary(runs.map((run) => run.idleBytes / 1e3))],
      ["last key to answer on screen, ms", summary(runs.map((run) => run.waitMs))],
      ["loaded in all, kB", summary(runs.map((run) => run.bytes / 1e3))],
      ["main-thread tasks over 50 ms", longTasks.map(rounded).join(", ") || "none"],
    ],
  );
}

async function typeQuestion(browser: Browser, site: string, question: string) {
  const session = await Session.withDialog(browser, site);
  const { page } = session;
  session.delay = slowLink();
  await page.addInitScript(observe);
  await page.goto(session.host.origin, { waitUntil: "networkidle" });
  const idleBytes = session.bytes;
  await page.keyboard.press("Control+k");
  const start = performance.now();
  const keys = [...question];
  for (const [index, key] of keys.entries()) {
    await sleep(start + (TYPING_MS * (index + 1)) / keys.length - performance.now());
    await page.keyboard.type(key);
  }
  await page.waitForFunction(() => observed.waitMs > 0, undefined, { polling: 200 });
  await page.locator(".results a").first().waitFor();
  const result = { ...(await page.evaluate(() => observed)), idleBytes, bytes: session.bytes };
  await session.stop();
  return result;
}

/** One link that all responses share. The server does this because a page's own throttling may spare its workers. */
function slowLink(): (bytes: number) => Promise<void> {
  let freeAt = 0;
  return (bytes) => {
    freeAt = Math.max(freeAt, performance.now() + LATENCY_MS) + (bytes * 8000) / BITS_PER_SECOND;
    return sleep(freeAt - performance.now());
  };
}

/** Runs in the page. */
function observe(): void {
  const state: Observed = { waitMs: 0, longTasks: [] };
  Object.assign(window, { observed: state });
  new PerformanceObserver((list) => state.longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  let lastKey = 0;
  window.addEventListener("input", (event) => {
    lastKey = event.timeStamp;
    state.waitMs = 0;
    const results = document.querySelector("quoth-ask")?.shadowRoot?.querySelector(".results");
    const check = () => {
      if (lastKey !== event.timeStamp) return;
      if (results?.ariaBusy === "false") state.waitMs = performance.now() - lastKey;
      else requestAnimationFrame(check);
    };
    requestAnimationFrame(check);
  });
}
