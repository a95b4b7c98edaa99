// The benchmark. docs/benchmark.md explains each mode.

import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Browser } from "playwright-core";
import { launchChromium } from "../test/support/chromium";
import { assertIdenticalReplies } from "../test/support/identical";
import { quoth, temporaryFolder } from "../test/support/quoth";
import { measureCommands } from "./commands";
import { Corpus } from "./corpus";
import { measureEdge, measureTab } from "./endurance";
import { measureFeatures } from "./features";
import { measurePhone } from "./phone";
import { measureScale } from "./scale";
import { Session } from "./session";
import { compareSpeed } from "./speed";
import { measureTyping } from "./typing";

const USAGE = `Usage: npm run bench -- MODE DOCS QUESTIONS.jsonl [DOCS QUESTIONS.jsonl ...]

  speed      Quoth, Pagefind and MiniSearch side by side
  scale      a large manual and a tenth of it, as HTML pages and as one XML file
  features   questions, look-ups, phrases and pins through each interface
  commands   the command line and the HTTP API, on small and large input
  phone      a first question pasted on a slow phone, beside Pagefind
  typing     a first question typed on a slow connection
  tab        10,000 questions in one tab
  edge       5,000 questions in workerd, and some in a new worker each
  identical  checks that the native and WebAssembly engines give the same replies

speed and identical pack with the encoder, unless --quick is given.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean", default: false } },
});

type Mode = (browser: Browser, corpora: Corpus[]) => Promise<void>;

function forEach(measure: (browser: Browser, corpus: Corpus) => Promise<void>): Mode {
  return async (browser, corpora) => {
    for (const corpus of corpora) await measure(browser, corpus);
  };
}

async function checkIdentical(browser: Browser, corpus: Corpus): Promise<void> {
  const site = temporaryFolder();
  quoth(["pack", corpus.docs, "-o", join(site, "quoth"), ...(values.quick ? ["--quick"] : [])]);
  const session = await Session.start(browser, site);
  await session.page.goto(session.host.origin);
  const queries = [...corpus.asked, ...corpus.names, ...corpus.phrases];
  await assertIdenticalReplies(session.page, join(site, "quoth"), queries).finally(() => session.stop());
  console.log(`${corpus.name}: all ${queries.length} replies are identical`);
}

const MODES: Record<string, Mode> = {
  speed: forEach((browser, corpus) => compareSpeed(browser, corpus, values.quick)),
  scale: forEach(measureScale),
  features: forEach(measureFeatures),
  commands: (_, corpora) => measureCommands(corpora),
  phone: forEach(measurePhone),
  typing: forEach(measureTyping),
  tab: forEach(measureTab),
  edge: forEach((_, corpus) => measureEdge(corpus)),
  identical: forEach(checkIdentical),
};

const [mode, ...paths] = positionals;
if (!Object.hasOwn(MODES, mode) || paths.length === 0 || paths.length % 2 !== 0) {
  console.error(USAGE);
  process.exit(2);
}
// npm runs scripts in site/, but paths are relative to where the command was typed.
process.chdir(process.env.INIT_CWD ?? ".");
const corpora = paths.flatMap((docs, i) => (i % 2 === 0 ? [new Corpus(docs, paths[i + 1])] : []));
const browser = await launchChromium();
await MODES[mode](browser, corpora).finally(() => browser.close());
