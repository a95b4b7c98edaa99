// How Quoth's costs grow: a large manual and a tenth of it, as HTML pages and as one XML file.

import { execFileSync } from "node:child_process";
import { cpSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Browser } from "playwright-core";
import { REPOSITORY, temporaryFolder } from "../test/support/quoth";
import { type Corpus, filesIn } from "./corpus";
import { printColumns, type Rows, rounded, sum } from "./report";
import { pack, Session } from "./session";
import { COST_ROWS, type Costs, measureQuestions, outputSizes } from "./speed";
import { quickTool } from "./tools";

type Measured = Costs & { inputBytes: number };

const ROWS: Rows<Measured> = { "input, MB": (m) => rounded(m.inputBytes / 1e6), ...COST_ROWS };

export async function measureScale(browser: Browser, corpus: Corpus): Promise<void> {
  const tenth = everyTenthFile(corpus.docs);
  const folders = {
    "HTML, a tenth": tenth,
    "HTML, all": corpus.docs,
    "one XML file, a tenth": asDocBook(tenth),
    "one XML file, all": asDocBook(corpus.docs),
  };
  const columns: Measured[] = [];
  for (const [name, docs] of Object.entries(folders)) {
    console.error(`${corpus.name}: ${name}`);
    const site = temporaryFolder();
    const full = await pack(quickTool, corpus, site, docs);
    const session = await Session.start(browser, site);
    const costs = await measureQuestions(session, quickTool, corpus).finally(() => session.stop());
    const inputBytes = sum(filesIn(docs).map((file) => statSync(file).size));
    columns.push({ inputBytes, full, sizes: outputSizes(site), ...costs });
  }
  printColumns([corpus.name, ...Object.keys(folders)], ROWS, columns);
}

function everyTenthFile(docs: string): string {
  const folder = temporaryFolder();
  for (const file of filesIn(docs).filter((_, i) => i % 10 === 0)) cpSync(file, join(folder, relative(docs, file)));
  return folder;
}

function asDocBook(docs: string): string {
  const folder = temporaryFolder();
  const book = execFileSync("go", ["run", "./site/bench/docbook", docs], { cwd: REPOSITORY, maxBuffer: 1 << 30 });
  writeFileSync(join(folder, "book.xml"), book);
  return folder;
}
