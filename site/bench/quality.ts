// The same questions through keyword search, neural search and Quoth, with what each costs a reader.

import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser } from "playwright-core";
import { temporaryFolder } from "../test/support/quoth";
import { type Corpus, contentWords, STOP_WORDS, withContext } from "./corpus";
import { embedAll } from "./embeddings";
import { CACHE, importInstalled, installed } from "./installed";
import { ENCODER, neuralTools, type Transformers } from "./neural";
import { percentile, printTable, ranks, rounded, scores } from "./report";
import { answers, packedSite, Session } from "./session";
import { PEERS, quothTool } from "./tools";

/** The reranker takes seconds a question in a browser, so costs are measured on this many. */
const TIMED_QUESTIONS = 10;
const MODELS = join(CACHE, "models");

interface Row {
  /** For each corpus, the rank of the first right result of each question. */
  ranks: number[][];
  /** Both are measured in Chromium, on the first corpus. */
  megabytes?: number;
  milliseconds?: number;
}

export async function compareQuality(browser: Browser, corpora: Corpus[], reranker: string): Promise<void> {
  const rows = new Map<string, Row>();
  const row = (name: string) => rows.get(name) ?? (rows.set(name, { ranks: [] }).get(name) as Row);
  const transformers = await importInstalled<Transformers>("@huggingface/transformers/dist/transformers.node.mjs");
  const { stemmer } = await importInstalled<{ stemmer(word: string): string }>("stemmer/index.js");
  transformers.env.cacheDir = MODELS;
  const neural = neuralTools(transformers, ENCODER, reranker);

  for (const corpus of corpora) {
    const isFirst = corpus === corpora[0];
    for (const tool of [quothTool, ...PEERS]) {
      const session = await Session.start(browser, await packedSite(tool, corpus));
      await session.load(tool);
      if (isFirst) Object.assign(row(tool.name), await cost(session, corpus.asked.map(tool.phrase)));
      row(tool.name).ranks.push(ranks(corpus.questions, await answers(session, tool, corpus)));
      await session.stop();
    }

    // The neural rankings are made in Node, whose native runtime is far quicker, by the code that the browser times.
    const passages = corpus.sentences.map(withContext);
    const vectors = await embedAll(passages, neural.embed);
    const searches = neural.searches(passages, vectors, (text) => contentWords(text).map((word) => stemmer(word)));
    for (const [name, search] of Object.entries(searches)) {
      const found = [];
      for (const { question, answers: known } of corpus.questions) {
        found.push(known.length === 0 ? [] : (await search(question)).map((id) => corpus.sentences[id]));
      }
      row(name).ranks.push(ranks(corpus.questions, found));
      console.error(`${corpus.name}: ${name}: ${scores(ranks(corpus.questions, found))}`);
      if (!isFirst) continue;
      const session = await Session.start(browser, neuralSite(passages, vectors, reranker));
      await loadNeural(session, name);
      Object.assign(row(name), await cost(session, corpus.asked));
      await session.stop();
    }
  }

  printTable(
    ["top-1 / top-3 / MRR", ...corpora.map(({ name }) => name), "pooled", "to the first answer, MB", "question, ms"],
    [...rows].map(([name, { ranks: found, megabytes = 0, milliseconds = 0 }]) => [
      name,
      ...[...found, found.flat()].map(scores),
      rounded(megabytes),
      rounded(milliseconds),
    ]),
  );
}

async function cost(session: Session, questions: string[]): Promise<Partial<Row>> {
  const timed = questions.slice(0, TIMED_QUESTIONS);
  await session.ask(timed[0], 5);
  const megabytes = session.bytes / 1e6;
  await session.time(timed);
  return { megabytes, milliseconds: percentile(await session.time(timed), 0.5) };
}

/** Lays out all that a page needs for neural search. */
function neuralSite(passages: string[], vectors: Int8Array, reranker: string): string {
  const site = temporaryFolder();
  writeFileSync(join(site, "passages.json"), JSON.stringify(passages));
  writeFileSync(join(site, "vectors.bin"), vectors);
  cpSync(installed("stemmer/index.js"), join(site, "stemmer.js"));
  symlinkSync(dirname(installed("@huggingface/transformers/dist/transformers.min.js")), join(site, "library"));
  mkdirSync(join(site, "models"));
  symlinkSync(join(MODELS, ENCODER), join(site, "models", "encoder"));
  symlinkSync(existsSync(reranker) ? reranker : join(MODELS, reranker), join(site, "models", "reranker"));
  return site;
}

async function loadNeural(session: Session, name: string): Promise<void> {
  await session.page.goto(session.host.origin);
  await session.page.evaluate(`(async () => {
    const name = ${JSON.stringify(name)};
    const isNeural = name.includes("MiniLM");
    const transformers = isNeural && await import("/library/transformers.min.js");
    if (isNeural) {
      Object.assign(transformers.env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false });
      Object.assign(transformers.env.backends.onnx.wasm, { wasmPaths: "/library/", numThreads: 1 });
    }
    const { stemmer } = await import("/stemmer.js");
    const passages = await (await fetch("/passages.json")).json();
    const vectors = isNeural && new Int8Array(await (await fetch("/vectors.bin")).arrayBuffer());
    const STOP_WORDS = new Set(${JSON.stringify([...STOP_WORDS])});
    const terms = (text) => (${contentWords})(text).map((word) => stemmer(word));
    const find = (${neuralTools})(transformers, "encoder", "reranker").searches(passages, vectors, terms)[name];
    window.search = async (question, limit) => (await find(question)).slice(0, limit).map((id) => ({ text: passages[id] }));
  })()`);
}
