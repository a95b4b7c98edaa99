// Thousands of questions in one browser tab and in workerd, watching the module's memory.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { editFile, quoth, temporaryFolder } from "../test/support/quoth";
import { startWorkerd } from "../test/support/workerd";
import { type Corpus, contentWords } from "./corpus";
import { percentile, printTable, rounded, spread } from "./report";
import { packedSite, Session } from "./session";
import { quickTool } from "./tools";

const TAB_QUESTIONS = 10_000;
const EDGE_QUESTIONS = 5000;
const EDGE_CLIENTS = 20;
const COLD_WORKERS = 20;
const WARM_REPEATS = 5;

/** Put in front of the engine's script, this exposes its module's memory, which never shrinks. */
const WATCH_MEMORY = `WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) { super(...args); globalThis.memory = this.exports.memory; }
};`;

/** Wraps the edge worker to report its memory and how many assets each request read. */
const EDGE_PROBE = `import { AsyncLocalStorage } from "node:async_hooks";
import worker from "./src/worker.js";
const requests = new AsyncLocalStorage();
export default {
  async fetch(request, { ASSETS }) {
    const count = { reads: 0 };
    const counting = { fetch: (url) => (requests.getStore().reads++, ASSETS.fetch(url)) };
    const response = await requests.run(count, () => worker.fetch(request, { ASSETS: counting }));
    response.headers.set("Reads", count.reads);
    response.headers.set("Memory", memory.buffer.byteLength);
    return response;
  },
};`;

/** The question set, then questions made from sentences all over the corpus, so that every file is needed. */
function manyQuestions(corpus: Corpus, count: number): string[] {
  const { sentences, asked } = corpus;
  const made = Array.from({ length: count - asked.length }, (_, i) => {
    const words = contentWords(sentences[(i * 7919) % sentences.length].text).slice(0, 3 + (i % 4));
    return `${["How do I", "What is", "Why does", "Can I"][i % 4]} ${words.join(" ").slice(0, 200)}?`;
  });
  return [...asked, ...made];
}

export async function measureTab(browser: Browser, corpus: Corpus): Promise<void> {
  const session = await Session.start(browser, await packedSite(quickTool, corpus));
  const send = session.host.options.tamper;
  session.host.options.tamper = (path, served) => {
    const body = path.includes("/worker-") ? Buffer.from(WATCH_MEMORY + served.body) : served.body;
    return send?.(path, { ...served, body }) ?? served;
  };
  await session.load(quickTool);
  const times = await session.time(manyQuestions(corpus, TAB_QUESTIONS));
  const warm = async (queries: string[]) => spread(await session.time(queries).then(() => session.time(queries)));
  const [lookUps, phrases] = [await warm(corpus.names), await warm(corpus.phrases)];
  const bytes = await session.page.workers()[0].evaluate<number>("memory.buffer.byteLength");
  await session.stop();
  printTable(
    [`${corpus.name}, ${rounded(times.length)} questions in one tab`, ""],
    [
      ["WebAssembly memory, MB", rounded(bytes / 1e6)],
      ["question, with any fetching: ms, p50 / p95", spread(times)],
      ["warm look-up; phrase: ms, p50 / p95", `${lookUps}; ${phrases}`],
    ],
  );
}

/** Reads the milliseconds of CPU that the newest workerd's main thread has used. It also serves the assets. */
function workerdClock(): () => number {
  const pid = Number(execFileSync("pgrep", ["-n", "-P", String(process.pid), "workerd"]));
  return () => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
}

export async function measureEdge(corpus: Corpus): Promise<void> {
  const project = join(temporaryFolder(), "project");
  quoth(["worker", corpus.docs, "-o", project, "--quick"]);
  editFile(join(project, "src", "worker.js"), (script) => WATCH_MEMORY + script);
  writeFileSync(join(project, "probe.js"), EDGE_PROBE);
  const startWorker = () => startWorkerd(project, { main: "probe.js", flags: ["nodejs_als"] });
  let worker = await startWorker();

  const ask = async (question: string, connection = "keep-alive") => {
    const start = performance.now();
    const response = await fetch(`${worker.origin}/ask?q=${encodeURIComponent(question)}`, { headers: { connection } });
    const reply = await response.json();
    const header = (name: string) => Number(response.headers.get(name));
    const ok = response.ok && Array.isArray(reply.results);
    return { ok, ms: performance.now() - start, reads: header("Reads"), memory: header("Memory") };
  };
  const queue = manyQuestions(corpus, EDGE_QUESTIONS).values();
  const loaded: Awaited<ReturnType<typeof ask>>[] = [];
  const client = async () => {
    // On a busy machine, workerd closes a kept-alive connection as idle while its next request waits.
    for (const question of queue) loaded.push(await ask(question, "close"));
  };
  await Promise.all(Array.from({ length: EDGE_CLIENTS }, client));

  // The clock inside a worker stands still, so a warm question is timed from outside, one at a time.
  const warm = [];
  const fastest = [];
  const floor = [];
  for (const question of corpus.asked) {
    await ask(question);
    const times = [];
    for (let i = 0; i < WARM_REPEATS; i++) times.push((await ask(question)).ms);
    warm.push(...times);
    fastest.push(Math.min(...times));
    floor.push((await ask("")).ms);
  }
  const timeAll = async (queries: string[]) => {
    const times = [];
    for (const query of [...queries, ...queries]) times.push((await ask(query)).ms);
    return spread(times.slice(queries.length));
  };
  const [lookUps, phrases] = [await timeAll(corpus.names), await timeAll(corpus.phrases)];
  await worker.stop();

  const cold = [];
  for (const question of corpus.asked.slice(0, COLD_WORKERS)) {
    worker = await startWorker();
    // These start the HTTP server and the asset service, and leave the engine cold.
    await Promise.all([ask(""), fetch(`${worker.origin}/notice.txt`).then((response) => response.text())]);
    const cpuTime = workerdClock();
    const before = cpuTime();
    cold.push({ ...(await ask(question)), cpu: cpuTime() - before });
    await worker.stop();
  }
  const coldReads = cold.map((reply) => reply.reads);
  const reads = loaded.map((reply) => reply.reads);
  printTable(
    [`${corpus.name}, ${rounded(loaded.length)} questions in workerd, ${EDGE_CLIENTS} at a time`, ""],
    [
      ["errors", String(loaded.filter((reply) => !reply.ok).length)],
      ["WebAssembly memory, MB", rounded(Math.max(...loaded.map((reply) => reply.memory)) / 1e6)],
      ["asset reads for a question, p50 / most", `${percentile(reads, 0.5)} / ${Math.max(...reads)}`],
      [
        `in each of ${cold.length} new workers: reads, p50 / most`,
        `${percentile(coldReads, 0.5)} / ${Math.max(...coldReads)}`,
      ],
      ["the same: ms over HTTP, p50 / p95", spread(cold.map((reply) => reply.ms))],
      ["the same: ms of CPU, p50 / p95", spread(cold.map((reply) => reply.cpu))],
      ["warm question over HTTP: ms, p50 / p95", spread(warm)],
      [`the same, fastest of ${WARM_REPEATS} tries: ms, p50 / p95`, spread(fastest)],
      ["warm look-up; phrase: ms, p50 / p95", `${lookUps}; ${phrases}`],
      ["HTTP itself (a refused request): ms, p50 / p95", spread(floor)],
    ],
  );
}
