// The command line and the HTTP API. A command's time is its whole process's, from start to exit.

import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { QUOTH, temporaryFolder } from "../test/support/quoth";
import type { Corpus } from "./corpus";
import { percentile, printColumns, type Rows, rounded, spread } from "./report";
import { packedSite } from "./session";
import { quickTool } from "./tools";

/** How many times a command is run on small input, and on large. */
const SMALL_RUNS = 20;
const LARGE_RUNS = 3;
const LARGE_QUESTIONS = 1000;
const LARGE_SENTENCES = 10_000;
const HTTP_CLIENTS = 8;

type Measured = Awaited<ReturnType<typeof measure>>;

const median = (times: number[]) => rounded(percentile(times, 0.5));

const ROWS: Rows<Measured> = {
  "`ask`, one question: ms, p50 / p95": (m) => spread(m.ask),
  [`\`ask --batch\`, ${rounded(LARGE_QUESTIONS)} questions: ms`]: (m) => median(m.askMany),
  "`ask`, one look-up: ms, p50 / p95": (m) => spread(m.lookUp),
  "`ask`, one phrase: ms, p50 / p95": (m) => spread(m.phrase),
  "`eval`, one question: ms, p50 / p95": (m) => spread(m.evaluate),
  [`\`eval\`, ${rounded(LARGE_QUESTIONS)} questions: ms`]: (m) => median(m.evaluateMany),
  "`parse`, one sentence: ms, p50 / p95": (m) => spread(m.parse),
  [`\`parse\`, ${rounded(LARGE_SENTENCES)} sentences: ms`]: (m) => median(m.parseMany),
  "`fivew`, one sentence: ms, p50 / p95": (m) => spread(m.fivew),
  [`\`fivew\`, ${rounded(LARGE_SENTENCES)} sentences: ms`]: (m) => median(m.fivewMany),
  "HTTP, warm question: ms, p50 / p95": (m) => spread(m.http.times),
  "HTTP, warm look-up: ms, p50 / p95": (m) => spread(m.http.lookUps),
  "HTTP, warm phrase: ms, p50 / p95": (m) => spread(m.http.phrases),
  [`HTTP, ${HTTP_CLIENTS} clients: questions a second`]: (m) => rounded(m.http.perSecond),
};

export async function measureCommands(corpora: Corpus[]): Promise<void> {
  const columns = [];
  for (const corpus of corpora) columns.push(await measure(corpus));
  printColumns(["", ...corpora.map(({ name }) => name)], ROWS, columns);
}

/** The given number of items, going round the list if it is short. */
const take = <T>(items: T[], count: number) => Array.from({ length: count }, (_, i) => items[i % items.length]);

function time(args: string[], input = ""): number {
  const start = performance.now();
  execFileSync(QUOTH, args, { input, stdio: ["pipe", "ignore", "inherit"] });
  return performance.now() - start;
}

async function measure(corpus: Corpus) {
  console.error(corpus.name);
  const bundle = ["-b", join(await packedSite(quickTool, corpus), "search")];
  const prose = corpus.sentences.map(({ text }) => text).filter((text) => /^[A-Z].{20,400}\.$/.test(text));
  const questions = take(corpus.questions, SMALL_RUNS);
  const sentences = take(prose, SMALL_RUNS);
  const manyQuestions = fileOf(take(corpus.questions, LARGE_QUESTIONS));
  const manySentences = take(prose, LARGE_SENTENCES).join("\n\n");
  const large = (args: string[], input?: string) => Array.from({ length: LARGE_RUNS }, () => time(args, input));
  return {
    ask: questions.map(({ question }) => time(["ask", ...bundle, "--", question])),
    lookUp: take(corpus.names, SMALL_RUNS).map((name) => time(["ask", ...bundle, "--", name])),
    phrase: take(corpus.phrases, SMALL_RUNS).map((phrase) => time(["ask", ...bundle, "--", phrase])),
    askMany: large(["ask", ...bundle, "--batch", manyQuestions]),
    evaluate: questions.map((question) => fileOf([question])).map((file) => time(["eval", ...bundle, file])),
    evaluateMany: large(["eval", ...bundle, manyQuestions]),
    parse: sentences.map((sentence) => time(["parse"], sentence)),
    parseMany: large(["parse"], manySentences),
    fivew: sentences.map((sentence) => time(["fivew"], sentence)),
    fivewMany: large(["fivew"], manySentences),
    http: await measureHTTP(corpus),
  };
}

function fileOf(questions: object[]): string {
  const file = join(temporaryFolder(), "questions.jsonl");
  writeFileSync(file, questions.map((question, i) => JSON.stringify({ id: `q${i}`, ...question })).join("\n"));
  return file;
}

async function measureHTTP(corpus: Corpus) {
  const args = ["serve", corpus.docs, "--port", "0", "--no-watch", "--quick", "--quiet"];
  const server = spawn(QUOTH, args, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    for await (const line of createInterface(server.stdout)) {
      const address = line.match(/http:\S+\//)?.[0];
      if (address) return await askOverHTTP(address, corpus);
    }
    throw new Error("quoth serve stopped without printing its address");
  } finally {
    server.kill();
  }
}

async function askOverHTTP(address: string, corpus: Corpus) {
  const askAll = async (queue: Iterable<string>) => {
    const times = [];
    for (const question of queue) {
      const start = performance.now();
      const response = await fetch(`${address}ask?q=${encodeURIComponent(question)}`);
      const body = await response.text();
      if (!response.ok) throw new Error(body);
      times.push(performance.now() - start);
    }
    return times;
  };
  const warm = (queries: string[]) => askAll(queries).then(() => askAll(queries));
  const [times, lookUps, phrases] = [await warm(corpus.asked), await warm(corpus.names), await warm(corpus.phrases)];
  const queue = take(corpus.asked, LARGE_QUESTIONS).values();
  const start = performance.now();
  await Promise.all(Array.from({ length: HTTP_CLIENTS }, () => askAll(queue)));
  return { times, lookUps, phrases, perSecond: (1000 * LARGE_QUESTIONS) / (performance.now() - start) };
}
