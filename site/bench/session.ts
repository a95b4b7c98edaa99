// Packs a corpus with one tool, and serves the result to a fresh browser profile.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { TSX_HELPER } from "../test/support/chromium";
import { Host, type Served, tags } from "../test/support/host";
import { temporaryFolder } from "../test/support/quoth";
import type { Corpus, Passage } from "./corpus";
import type { Search, Tool } from "./tools";

export interface PackCost {
  wallSeconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
}

/** Packs into the folder "search" of `site`, under GNU time. */
export async function pack(tool: Tool, corpus: Corpus, site: string, docs = corpus.docs): Promise<PackCost> {
  const report = join(site, "time.txt");
  const command = await tool.packCommand(corpus, docs, join(site, "search"));
  execFileSync("time", ["-f", "%e %U %S %M", "-o", report, ...command], { stdio: "pipe" });
  const [wallSeconds, user, system, kilobytes] = readFileSync(report, "utf8").split(" ").map(Number);
  return { wallSeconds, cpuSeconds: user + system, peakMegabytes: (kilobytes * 1024) / 1e6 };
}

export async function packedSite(tool: Tool, corpus: Corpus): Promise<string> {
  const site = temporaryFolder();
  await pack(tool, corpus, site);
  return site;
}

/** A file as a host that compresses what it can would send it. */
export function asSent(body: Buffer): Buffer {
  return body[0] === 0x1f && body[1] === 0x8b ? body : gzipSync(body);
}

/** The processes of the browser's pages and their workers. */
export async function renderers(browser: Browser): Promise<{ id: number; cpuTime: number }[]> {
  const devTools = await browser.newBrowserCDPSession();
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  await devTools.detach();
  return processInfo.filter(({ type }) => type === "renderer");
}

declare const search: Search;

export class Session {
  /** The bytes of every response body so far, and of those that have had their delay. */
  bytes = 0;
  arrived = 0;
  /** How long the network takes over a response. */
  delay: (bytes: number) => Promise<unknown> = async () => {};
  host!: Host;
  page!: Page;

  static async start(browser: Browser, root: string, pageTags = ""): Promise<Session> {
    writeFileSync(join(root, "index.html"), '<!doctype html><link rel="icon" href="data:,"><!--quoth-->');
    const session = new Session();
    const headers = {
      "Cache-Control": "max-age=3600",
      // Isolation gives the page a clock that is precise to microseconds.
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    };
    session.host = await Host.start({ root, headers, tags: pageTags, tamper: (_, served) => session.#send(served) });
    const context = await browser.newContext({ ignoreHTTPSErrors: true });
    await context.addInitScript(TSX_HELPER);
    session.page = await context.newPage();
    return session;
  }

  static async withDialog(browser: Browser, root: string): Promise<Session> {
    return Session.start(browser, root, tags("", "/search/quoth.js"));
  }

  /** Opens the page and makes the tool's search its global `search`. */
  async load(tool: Tool): Promise<void> {
    await this.page.goto(this.host.origin);
    await this.start(tool);
  }

  async start(tool: Tool): Promise<void> {
    await this.page.evaluate(`(${tool.load})((url) => import(url)).then((search) => void (window.search = search))`);
  }

  ask(query: string, limit: number): Promise<Passage[]> {
    return this.page.evaluate(
      async ([asked, count]) => (await search(asked, count)).map(({ page, text }) => ({ page, text })),
      [query, limit] as const,
    );
  }

  /** The milliseconds that each query takes, with the text of five results. */
  time(queries: string[]): Promise<number[]> {
    return this.page.evaluate(async (asked) => {
      const times = [];
      for (const query of asked) {
        const start = performance.now();
        await search(query, 5);
        times.push(performance.now() - start);
      }
      return times;
    }, queries);
  }

  async stop(): Promise<void> {
    await this.page.context().close();
    this.host.stop();
  }

  async #send(served: Served): Promise<Served> {
    const body = asSent(served.body);
    this.bytes += body.length;
    await this.delay(body.length);
    this.arrived += body.length;
    return body === served.body
      ? served
      : { ...served, body, headers: { ...served.headers, "Content-Encoding": "gzip" } };
  }
}

/** Each question's first ten results, for scoring. */
export async function answers(session: Session, tool: Tool, corpus: Corpus): Promise<Passage[][]> {
  const name = tool.pageNamer?.(corpus) ?? ((page) => page);
  const found = [];
  for (const question of corpus.asked) {
    const results = await session.ask(tool.phrase(question), 10);
    found.push(results.map(({ page, text }) => ({ page: name(page), text })));
  }
  return found;
}
