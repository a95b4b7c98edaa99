import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { tags } from "./support/host";
import { PORT_ANSWER, packFixture, packForFiles, quoth, REPOSITORY, temporaryFolder } from "./support/quoth";
import {
  ask,
  assertAnswers,
  assertFails,
  assertLanded,
  firstShown,
  followFirst,
  newPage,
  visit,
} from "./support/reader";

const SNAPSHOT_ANSWER = "The snapshot command copies all queues to an archive.";

test("from file://, questions are answered and links land", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(packForFiles(), "index.html")).href);
  await assertAnswers(page, "Which command copies the queues?", SNAPSHOT_ANSWER);
  await followFirst(page);
  await assertLanded(page, SNAPSHOT_ANSWER);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  assert.equal(await page.evaluate("Quoth.open().then((docs) => docs.info.pages)"), 4);
});

test("from file://, a missing file is named", async (t) => {
  const site = packForFiles();
  rmSync(join(site, "quoth", "data"), { recursive: true });
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  await assertFails(page, /data\/\w+\.bin\.js is missing/);
});

test("Quoth's own manual, rendered with --offline, works from file://", async (t) => {
  const help = join(temporaryFolder(), "help files");
  quoth(["pack", join(REPOSITORY, "docs"), "--offline", "-o", help]);
  const page = await newPage(t);
  await page.goto(pathToFileURL(join(help, "index.html")).href);
  await ask(page, "Which header does a bundle on another origin need?");
  const sentence = await firstShown(page);
  await followFirst(page);
  await assertLanded(page, sentence);
});

function packWithServiceWorker(script: string, edit?: (html: string) => string): string {
  const site = packFixture([], edit);
  writeFileSync(join(site, "sw.js"), `importScripts("quoth/quoth-sw.js");\n${script}`);
  return site;
}

const REGISTERING = tags('service-worker="/sw.js"');
const controlled = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("with the service worker, new questions and pages work with the network off", async (t) => {
  const root = packWithServiceWorker("quothOffline({ pages: true });");
  const { page, host } = await visit(t, { root, tags: REGISTERING });
  await controlled(page);
  host.options.tamper = () => "drop";
  await page.goto(`${host.origin}/guide/`);
  await assertAnswers(page);
  await followFirst(page);
  await assertLanded(page, PORT_ANSWER);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).fontFamily), "sans-serif");
});

test("it leaves other requests and caches to the site's own service worker", async (t) => {
  const root = packWithServiceWorker(`quothOffline();
    addEventListener("install", (event) => event.waitUntil(caches.open("the site's")));
    addEventListener("fetch", (event) => event.request.url.endsWith(".html") && event.respondWith(new Response("own")));`);
  const { page, host } = await visit(t, { root, tags: REGISTERING });
  await controlled(page);
  host.options.tamper = () => "drop";
  await assertAnswers(page);
  assert.equal(await page.evaluate(async () => (await fetch("/settings.html")).text()), "own");
  assert.ok((await page.evaluate(() => caches.keys())).includes("the site's"));
});

/** Looks for a new version, and returns the state that it ends in. */
function update(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing as ServiceWorker;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker.state;
  });
}

test("an update replaces the copy whole, or not at all", async (t) => {
  const script = "quothOffline({ pages: true }); skipWaiting();";
  const { page, host } = await visit(t, { root: packWithServiceWorker(script), tags: REGISTERING });
  await controlled(page);
  const assertOfflineAnswer = async (answer: string) => {
    host.options.tamper = () => "drop";
    await page.reload();
    await assertAnswers(page, undefined, answer);
    host.options.tamper = undefined;
  };

  host.options.root = packWithServiceWorker(script, (html) => html.replace("7431", "8542"));
  host.options.tamper = (path, served) => (path.includes("/data/") ? { ...served, status: 404 } : served);
  assert.equal(await update(page), "redundant");
  await assertOfflineAnswer(PORT_ANSWER);

  const before = host.requests.length;
  assert.equal(await update(page), "activated");
  assert.ok(!host.requests.slice(before).some((path) => path.includes("engine-")), "unchanged files are reused");
  await assertOfflineAnswer(PORT_ANSWER.replace("7431", "8542"));
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});
