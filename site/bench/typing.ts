// A reader's first question on a slow connection, typed into the real dialog with a cold cache.

import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import type { Corpus } from "./corpus";
import { slowLink } from "./handicaps";
import { percentile, printTable, rounded } from "./report";
import { packedSite, Session } from "./session";
import { quickTool } from "./tools";

const BITS_PER_SECOND = 9e6;
const LATENCY_MS = 60;
const TYPING_MS = 3000;
const READERS = 10;

interface Observed {
  /** From the last key to the frame that shows its reply. */
  waitMs: number;
}

/** An event of Chromium's trace. `dur` is on the clock and `tdur` on the CPU, in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

declare const observed: Observed;

export async function measureTyping(browser: Browser, corpus: Corpus): Promise<void> {
  const site = await packedSite(quickTool, corpus);
  const runs = [];
  for (const question of corpus.asked.slice(0, READERS)) runs.push(await typeQuestion(browser, site, question));
  const summary = (values: number[]) => `${rounded(percentile(values, 0.5))} / ${rounded(Math.max(...values))}`;
  printTable(
    [`${corpus.name}, ${runs.length} first questions`, "median / worst"],
    [
      ["loaded before the box is touched, kB", summary(runs.map((run) => run.idleBytes / 1e3))],
      ["last key to answer on screen, ms", summary(runs.map((run) => run.waitMs))],
      ["loaded in all, kB", summary(runs.map((run) => run.bytes / 1e3))],
      ["longest main-thread task, ms", summary(runs.map((run) => run.taskMs))],
      ["longest main-thread task, ms of CPU", summary(runs.map((run) => run.taskCPUMs))],
    ],
  );
}

async function typeQuestion(browser: Browser, site: string, question: string) {
  const session = await Session.withDialog(browser, site);
  const { page } = session;
  session.delay = slowLink(BITS_PER_SECOND, LATENCY_MS);
  await page.addInitScript(observe);
  await page.goto(session.host.origin, { waitUntil: "networkidle" });
  const idleBytes = session.bytes;
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await page.keyboard.press("Control+k");
  const start = performance.now();
  const keys = [...question];
  for (const [index, key] of keys.entries()) {
    await sleep(start + (TYPING_MS * (index + 1)) / keys.length - performance.now());
    await page.keyboard.type(key);
  }
  // Playwright's own ways of waiting inject a large script, which would be the longest task.
  while ((await page.evaluate("observed.waitMs")) === 0) await sleep(200);
  const tasks = longestTasks(JSON.parse(String(await browser.stopTracing())).traceEvents);
  await page.locator(".results a").first().waitFor();
  const result = { ...(await page.evaluate(() => observed)), ...tasks, idleBytes, bytes: session.bytes };
  await session.stop();
  return result;
}

/** CPU time is given too, because on a busy machine the clock mostly measures other programs. */
function longestTasks(events: TraceEvent[]) {
  const thread = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const mainThreads = new Set(events.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
  const tasks = events.filter((event) => event.name === "RunTask" && mainThreads.has(thread(event)));
  const longest = (field: "dur" | "tdur") => Math.max(...tasks.map((task) => task[field] ?? 0)) / 1000;
  return { taskMs: longest("dur"), taskCPUMs: longest("tdur") };
}

/** Runs in the page. */
function observe(): void {
  const state: Observed = { waitMs: 0 };
  Object.assign(window, { observed: state });
  let lastKey = 0;
  window.addEventListener("input", (event) => {
    lastKey = event.timeStamp;
    state.waitMs = 0;
    const panel = document.querySelector("quoth-ask")?.shadowRoot?.querySelector(".panel");
    const check = () => {
      if (lastKey !== event.timeStamp) return;
      if (panel?.matches(":not(.busy)")) state.waitMs = performance.now() - lastKey;
      else requestAnimationFrame(check);
    };
    requestAnimationFrame(check);
  });
}
