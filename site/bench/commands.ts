// The command line and the HTTP API. A command's time is its whole process's, from start to exit.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { QUOTH, startServe, temporaryFolder } from "../test/support/quoth";
import type { Corpus } from "./corpus";
import { askOverHTTP } from "./features";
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
  [`\`ask --batch\`, ${rounded(LARGE_QUESTIONS)} questions: ms`]: (m) => median(m.askMany),
  "`eval`, one question: ms, p50 / p95": (m) => spread(m.evaluate),
  [`\`eval\`, ${rounded(LARGE_QUESTIONS)} questions: ms`]: (m) => median(m.evaluateMany),
  "`parse`, one sentence: ms, p50 / p95": (m) => spread(m.parse),
  [`\`parse\`, ${rounded(LARGE_SENTENCES)} sentences: ms`]: (m) => median(m.parseMany),
  "`fivew`, one sentence: ms, p50 / p95": (m) => spread(m.fivew),
  [`\`fivew\`, ${rounded(LARGE_SENTENCES)} sentences: ms`]: (m) => median(m.fivewMany),
  [`HTTP, ${HTTP_CLIENTS} clients: questions a second`]: (m) => rounded(m.perSecond),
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
    askMany: large(["ask", ...bundle, "--batch", manyQuestions]),
    evaluate: questions.map((question) => fileOf([question])).map((file) => time(["eval", ...bundle, file])),
    evaluateMany: large(["eval", ...bundle, manyQuestions]),
    parse: sentences.map((sentence) => time(["parse"], sentence)),
    parseMany: large(["parse"], manySentences),
    fivew: sentences.map((sentence) => time(["fivew"], sentence)),
    fivewMany: large(["fivew"], manySentences),
    perSecond: await questionsPerSecond(corpus),
  };
}

function fileOf(questions: object[]): string {
  const file = join(temporaryFolder(), "questions.jsonl");
  writeFileSync(file, questions.map((question, i) => JSON.stringify({ id: `q${i}`, ...question })).join("\n"));
  return file;
}

async function questionsPerSecond(corpus: Corpus): Promise<number> {
  const server = await startServe(corpus.docs, "--no-watch", "--quick", "--quiet");
  const askAll = async (queue: Iterable<string>) => {
    for (const question of queue) await askOverHTTP(server.origin, question);
  };
  try {
    await askAll(corpus.asked);
    const queue = take(corpus.asked, LARGE_QUESTIONS).values();
    const start = performance.now();
    await Promise.all(Array.from({ length: HTTP_CLIENTS }, () => askAll(queue)));
    return (1000 * LARGE_QUESTIONS) / (performance.now() - start);
  } finally {
    server.stop();
  }
}
