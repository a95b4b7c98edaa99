// Quoth, Pagefind and MiniSearch side by side: packing, download, speed and quality.

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { temporaryFolder } from "../test/support/quoth";
import { type Bars, chart } from "./chart";
import { type Corpus, keywordsOf } from "./corpus";
import { percentile, printTable, ranks, rounded, scores, spread, sum } from "./report";
import { answers, asSent, pack, Session } from "./session";
import { TOOLS, type Tool } from "./tools";

type Measured = Awaited<ReturnType<typeof measure>>;

const ROWS: Record<string, (m: Measured) => string> = {
  "pack: wall / CPU, s": (m) => `${rounded(m.full.wallSeconds)} / ${rounded(m.full.cpuSeconds)}`,
  "pack: peak memory, MB": (m) => rounded(m.full.peakMegabytes),
  "repack after one change: wall, s": (m) => rounded(m.again.wallSeconds),
  "output: MB gzipped / files": (m) => `${rounded(sum(m.sizes) / 1e6)} / ${rounded(m.sizes.length)}`,
  "to the first answer, kB": (m) => rounded(m.firstBytes / 1e3),
  "later question: kB, p50 / p95": (m) => spread(m.laterBytes.map((bytes) => bytes / 1e3)),
  "later question: round trips, p50 / most": (m) => `${percentile(m.roundTrips, 0.5)} / ${Math.max(...m.roundTrips)}`,
  "warm question: ms, p50 / p95": (m) => spread(m.questionTimes),
  "warm keywords: ms, p50 / p95": (m) => spread(m.keywordTimes),
  "top-1 / top-3 / MRR": (m) => scores(m.ranks),
};

const CHARTED: Record<string, (m: Measured) => number> = {
  "Right sentence first, %": (m) => (100 * m.ranks.filter((rank) => rank === 1).length) / (m.ranks.length || 1),
  "Warm question, median ms": (m) => percentile(m.questionTimes, 0.5),
  "To the first answer, MB": (m) => m.firstBytes / 1e6,
  "Pack, seconds": (m) => m.full.wallSeconds,
};

export async function compareSpeed(browser: Browser, corpora: Corpus[], chartFile?: string): Promise<void> {
  const bars: Bars[] = [];
  for (const corpus of corpora) {
    const measured: Measured[] = [];
    for (const tool of TOOLS) measured.push(await measure(browser, tool, corpus));
    const names = TOOLS.map((tool) => tool.name);
    printTable(
      [corpus.name, ...names],
      Object.entries(ROWS).map(([name, cell]) => [name, ...measured.map(cell)]),
    );
    const panels = Object.entries(CHARTED).map(([title, value]) => ({ title, values: measured.map(value) }));
    bars.push({ corpus: corpus.name, names, panels });
  }
  if (chartFile) writeFileSync(chartFile, chart(bars));
}

async function measure(browser: Browser, tool: Tool, corpus: Corpus) {
  console.error(`${corpus.name}: ${tool.name}`);
  const site = temporaryFolder();
  const docs = temporaryFolder();
  cpSync(corpus.docs, docs, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  const full = await pack(tool, corpus, site, docs);
  const sizes = readdirSync(join(site, "search"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => asSent(readFileSync(join(entry.parentPath, entry.name))).length);
  const inBrowser = await measureInBrowser(await Session.start(browser, site), tool, corpus);
  changeOneWord(join(docs, corpus.sentences[corpus.sentences.length >> 1].page));
  return { full, sizes, ...inBrowser, again: await pack(tool, corpus, site, docs) };
}

async function measureInBrowser(session: Session, tool: Tool, corpus: Corpus) {
  const questions = corpus.asked.map(tool.phrase);
  const keywords = corpus.asked.map(keywordsOf);
  await session.load(tool);
  await session.ask(questions[0], 5);
  const firstBytes = session.bytes;
  const later = await measureFetching(session, questions.slice(1));
  // A query is warm when the whole list has been asked once before.
  const questionTimes = await session.time(questions);
  await session.time(keywords);
  const keywordTimes = await session.time(keywords);
  const found = ranks(corpus.questions, await answers(session, tool, corpus));
  await session.stop();
  return { firstBytes, ...later, questionTimes, keywordTimes, ranks: found };
}

/** A round trip starts with each request made while no other is under way. */
async function measureFetching(session: Session, questions: string[]) {
  const context = session.page.context();
  let underWay = 0;
  let trips = 0;
  context.on("request", () => {
    if (underWay++ === 0) trips++;
  });
  context.on("response", () => underWay--);
  // On loopback, one response could arrive before its neighbour has been asked for.
  session.delay = () => sleep(20);
  const laterBytes = [];
  const roundTrips = [];
  for (const question of questions) {
    const before = { bytes: session.bytes, trips };
    await session.ask(question, 5);
    laterBytes.push(session.bytes - before.bytes);
    roundTrips.push(trips - before.trips);
  }
  session.delay = async () => {};
  return { laterBytes, roundTrips };
}

function changeOneWord(path: string): void {
  const isZipped = path.endsWith(".gz");
  const stored = readFileSync(path);
  const text = (isZipped ? gunzipSync(stored) : stored).toString("latin1");
  const changed = Buffer.from(text.replace(/^(.*) the /s, "$1 that "), "latin1");
  writeFileSync(path, isZipped ? gzipSync(changed) : changed);
}
