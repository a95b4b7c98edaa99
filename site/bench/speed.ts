// Quoth, Pagefind and MiniSearch side by side: packing, download, speed and quality.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { temporaryFolder } from "../test/support/quoth";
import { type Corpus, filesIn, keywordsOf } from "./corpus";
import { printColumns, type Rows, ranks, rounded, scores, spread, sum } from "./report";
import { answers, asSent, type PackCost, pack, renderers, Session } from "./session";
import { PEERS, quickTool, quothTool, type Tool } from "./tools";

type Measured = Awaited<ReturnType<typeof measure>>;

export interface Costs extends Awaited<ReturnType<typeof measureQuestions>> {
  full: PackCost;
  sizes: number[];
}

const wallAndCPU = (cost: PackCost) => `${rounded(cost.wallSeconds)} / ${rounded(cost.cpuSeconds)}`;

/** The rows that the scale benchmark has too. */
export const COST_ROWS: Rows<Costs> = {
  "pack: wall / CPU, s": (m) => wallAndCPU(m.full),
  "pack: peak memory, MB": (m) => rounded(m.full.peakMegabytes),
  "output: MB gzipped / files": (m) => `${rounded(sum(m.sizes) / 1e6)} / ${rounded(m.sizes.length)}`,
  "to the first results / answer, kB": (m) => `${rounded(m.draftBytes / 1e3)} / ${rounded(m.firstBytes / 1e3)}`,
  "later question: kB, p50 / p95": (m) => spread(m.laterBytes.map((bytes) => bytes / 1e3)),
  "later question: round trips, p50 / p95 / most": (m) => `${spread(m.roundTrips)} / ${Math.max(...m.roundTrips)}`,
  "warm question: ms, p50 / p95": (m) => spread(m.questionTimes),
  "warm question: mean CPU, ms": (m) => rounded(m.questionCPU),
};

const ROWS: Rows<Measured> = {
  ...COST_ROWS,
  "warm keywords: ms, p50 / p95": (m) => spread(m.keywordTimes),
  "warm look-up: ms, p50 / p95": (m) => spread(m.lookUpTimes),
  "repack after one change: wall / CPU, s": (m) => wallAndCPU(m.again),
  "top-1 / top-3 / MRR": (m) => scores(m.ranks),
};

export async function compareSpeed(browser: Browser, corpus: Corpus, isQuick: boolean): Promise<void> {
  const tools = [...(isQuick ? [] : [quothTool]), quickTool, ...PEERS];
  const measured: Measured[] = [];
  for (const tool of tools) measured.push(await measure(browser, tool, corpus));
  printColumns([corpus.name, ...tools.map((tool) => tool.name)], ROWS, measured);
}

async function measure(browser: Browser, tool: Tool, corpus: Corpus) {
  console.error(`${corpus.name}: ${tool.name}`);
  const site = temporaryFolder();
  const docs = temporaryFolder();
  cpSync(corpus.docs, docs, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  const full = await pack(tool, corpus, site, docs);
  const sizes = outputSizes(site);
  const session = await Session.start(browser, site);
  const costs = await measureQuestions(session, tool, corpus);
  const warm = (queries: string[]) => session.time(queries).then(() => session.time(repeated(queries)));
  const keywordTimes = await warm(corpus.asked.map(keywordsOf));
  const lookUpTimes = await warm(corpus.names);
  const found = corpus.hasAnswers ? ranks(corpus.questions, await answers(session, tool, corpus)) : [];
  await session.stop();
  addSentence(join(docs, corpus.sentences[corpus.sentences.length >> 1].page));
  return {
    full,
    sizes,
    ...costs,
    keywordTimes,
    lookUpTimes,
    ranks: found,
    again: await pack(tool, corpus, site, docs),
  };
}

/** One pass over the queries takes a fast tool less than a second, which a busy moment can spoil. */
const repeated = (queries: string[]) => [...queries, ...queries, ...queries];

/** The size of each file that was packed, as a host would send it. */
export function outputSizes(site: string): number[] {
  return filesIn(join(site, "search")).map((file) => asSent(readFileSync(file)).length);
}

export async function measureQuestions(session: Session, tool: Tool, corpus: Corpus) {
  const questions = corpus.asked.map(tool.phrase);
  await session.load(tool);
  const hasDraft = await session.page.evaluate(`window.draft?.(${JSON.stringify(questions[0])}).then(Boolean)`);
  const drafted = session.bytes;
  await session.ask(questions[0], 5);
  const [draftBytes, firstBytes] = [hasDraft ? drafted : session.bytes, session.bytes];
  const later = await measureFetching(session, questions.slice(1));
  // A query is warm when the whole list has been asked once before.
  const start = await renderersCPU(session);
  const questionTimes = await session.time(repeated(questions));
  const questionCPU = ((await renderersCPU(session)) - start) / questionTimes.length;
  return { draftBytes, firstBytes, ...later, questionTimes, questionCPU };
}

/** The milliseconds of CPU that pages and their workers have used, which other work on the machine disturbs least. */
async function renderersCPU(session: Session): Promise<number> {
  const processes = await renderers(session.page.context().browser() as Browser);
  return 1000 * sum(processes.map(({ cpuTime }) => cpuTime));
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

function addSentence(path: string): void {
  const isZipped = path.endsWith(".gz");
  const stored = readFileSync(path);
  const text = (isZipped ? gunzipSync(stored) : stored).toString("latin1");
  const changed = Buffer.from(text.replace(/^(.*) the /s, "$1 the draft. A quokka rewrote the "), "latin1");
  writeFileSync(path, isZipped ? gzipSync(changed) : changed);
}
