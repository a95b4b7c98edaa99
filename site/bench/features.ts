// Each kind of query through each interface.

import { execFile, spawn } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Browser } from "playwright-core";
import { QUOTH, startServe, temporaryFolder } from "../test/support/quoth";
import { type Corpus, contentWords } from "./corpus";
import { printTable, spread } from "./report";
import { pack, Session } from "./session";
import { quickTool } from "./tools";

const SENTENCES_PER_PIN = 40;
const MOST_PINS = 2000;
const NEW_PROCESSES = 20;
const QUERIES = 150;

/** Gives the milliseconds that each query takes. */
type Timer = (queries: string[]) => Promise<number[]>;

export async function measureFeatures(browser: Browser, corpus: Corpus): Promise<void> {
  const [docs, site] = [temporaryFolder(), temporaryFolder()];
  cpSync(corpus.docs, docs, { recursive: true });
  const topics = addPins(corpus, docs);
  await pack(quickTool, corpus, site, docs);
  const bundle = join(site, "search");
  const session = await Session.start(browser, site);
  await session.load(quickTool);
  const server = await startServe(docs, "--no-watch", "--quick", "--quiet");
  const agent = await startAgent(bundle);

  const interfaces: Record<string, Timer> = {
    "`ask`, a new process": inNewProcesses(bundle),
    "the same, of a published bundle": inNewProcesses(`${session.host.origin}/search/`),
    HTTP: warm(timing((query) => askOverHTTP(server.origin, query))),
    MCP: warm(timing(agent.ask)),
    JavaScript: warm((queries) => session.time(queries)),
  };
  const kinds = {
    question: corpus.asked,
    "look-up": corpus.names,
    phrase: corpus.phrases,
    [`one of ${topics.length} pins`]: topics.map((topic) => `how can I ${topic}`),
  };
  try {
    const rows = [];
    for (const [name, time] of Object.entries(interfaces)) {
      const row = [name];
      for (const queries of Object.values(kinds)) row.push(spread(await time(queries.slice(0, QUERIES))));
      rows.push(row);
    }
    printTable([`${corpus.name}: ms, p50 / p95`, ...Object.keys(kinds)], rows);
  } finally {
    server.stop();
    agent.stop();
    await session.stop();
  }
}

/** Pins a question to sentences all over the docs, and returns what each asks how to do. */
function addPins({ sentences }: Corpus, docs: string): string[] {
  const reduced = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const pages = new Map<string, string>();
  for (const { page, text, context } of sentences) pages.set(page, `${pages.get(page)} ${reduced(context + text)}`);
  const pins = new Map<string, string>();
  for (let i = 0; i < sentences.length && pins.size < MOST_PINS; i += SENTENCES_PER_PIN) {
    const { page, text } = sentences[i];
    const topic = contentWords(text).slice(0, 4).join(" ");
    // The pack refuses a text that the page has twice.
    if (!/^[ -~]{60,}$/.test(text) || pages.get(page)?.split(reduced(text)).length !== 2) continue;
    const fields = { questions: [`How do I ${topic}?`], page, text };
    const lines = Object.entries(fields).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
    pins.set(topic, `[[answers]]\n${lines.join("")}`);
  }
  writeFileSync(join(docs, "quoth.toml"), [...pins.values()].join("\n"));
  return [...pins.keys()];
}

function timing(ask: (query: string) => Promise<unknown>): Timer {
  return async (queries) => {
    const times = [];
    for (const query of queries) {
      const start = performance.now();
      await ask(query);
      times.push(performance.now() - start);
    }
    return times;
  };
}

function warm(time: Timer): Timer {
  return (queries) => time(queries).then(() => time(queries));
}

function inNewProcesses(bundle: string): Timer {
  const time = timing((query) => promisify(execFile)(QUOTH, ["ask", "-b", bundle, "--", query]));
  return (queries) => time(queries.slice(0, NEW_PROCESSES));
}

export async function askOverHTTP(origin: string, query: string): Promise<void> {
  const response = await fetch(`${origin}/ask?q=${encodeURIComponent(query)}`);
  const body = await response.text();
  if (!response.ok) throw new Error(body);
}

async function startAgent(bundle: string) {
  const child = spawn(QUOTH, ["mcp", "-b", bundle], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  const call = async (method: string, params: object) => {
    send({ id: ++id, method, params });
    const { value } = await lines.next();
    const { result } = JSON.parse(value);
    if (!result || result.isError) throw new Error(value);
  };
  const clientInfo = { name: "bench", version: "1" };
  await call("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  send({ method: "notifications/initialized" });
  return {
    ask: (question: string) => call("tools/call", { name: "ask", arguments: { question } }),
    stop: () => child.kill(),
  };
}
