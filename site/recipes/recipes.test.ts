// Follows each recipe with the real generator, and reads the result as a reader would.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, it, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { assertLanded, followFirst, newPage, startHost } from "../test/support/reader";
import { answer, FRENCH_ANSWER, FRENCH_QUESTION, QUESTION, STATIC_ANSWER } from "./pages";
import { Project, STATIC_PACKAGES } from "./project";
import { BASE, SAMPLES, type Sample } from "./sites";

const PHONE = { viewport: { width: 390, height: 740 }, isMobile: true, hasTouch: true };
/** Docsy loads these from other hosts. Any other request that would leave the machine is refused. */
const LIBRARIES = { "jquery-3.7.1.min.js": "jquery/dist/jquery.min.js", "lunr.min.js": "lunr/lunr.min.js" };

const box = (page: Page) => page.locator("quoth-ask [part~=button]").filter({ visible: true }).first();
const dialog = (page: Page) => page.locator("quoth-ask dialog[open]");

async function open(t: TestContext, url: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await newPage(t, { viewport: { width: 1280, height: 640 }, ...options });
  page.setDefaultTimeout(30_000);
  await page.route(
    ({ hostname }) => hostname !== "127.0.0.1",
    (route) => {
      const file = Object.entries(LIBRARIES).find(([name]) => route.request().url().endsWith(name))?.[1];
      return file ? route.fulfill({ path: join(STATIC_PACKAGES, file) }) : route.abort();
    },
  );
  await page.goto(url);
  return page;
}

async function picture(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

/** Asks in the open dialog, and waits until the first result has the sentence. */
async function assertFinds(page: Page, sentence: string, question = QUESTION): Promise<void> {
  await dialog(page).locator("input").first().fill(question);
  await dialog(page).locator('.results[aria-busy="false"] a').first().waitFor();
  const shown = await dialog(page).locator(".results").innerText();
  assert.equal(/(The server listens|Le serveur).*?\./.exec(shown)?.[0], sentence, shown);
}

async function assertLandsOn(page: Page, sentence: string): Promise<void> {
  await followFirst(page);
  await assertLanded(page, sentence);
}

async function assertScheme(page: Page, scheme: string): Promise<void> {
  const colour = await dialog(page)
    .locator("[part~=panel]")
    .evaluate((panel) => getComputedStyle(panel).backgroundColor);
  assert.equal(Number(/\d+/.exec(colour)?.[0]) < 128 ? "dark" : "light", scheme);
}

function filesOf(folder: string): Record<string, Buffer> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  return Object.fromEntries(paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path)]));
}

function testBuiltSite(sample: Sample): void {
  let project: Project;
  before(() => {
    project = new Project(sample);
    project.run(sample.build);
  });
  const visit = async (t: TestContext, path = sample.start ?? "", options?: BrowserContextOptions) => {
    const root = join(project.folder, sample.output);
    const missing: string[] = [];
    const host = await startHost(t, {
      root,
      prefix: BASE,
      tamper(asked, served) {
        if (served.status !== 404) return served;
        if (asked.includes("quoth")) missing.push(asked);
        // As GitHub Pages does.
        const files = filesOf(root);
        const page = files[join(root, `${asked.slice(BASE.length)}.html`)];
        const body = page ?? files[join(root, "404.html")] ?? served.body;
        return { status: page ? 200 : 404, headers: { "Content-Type": "text/html" }, body };
      },
    });
    t.after(() => assert.deepEqual(missing, []));
    return open(t, host.origin + BASE + path, options);
  };

  for (const scheme of sample.hasDark ? (["light", "dark"] as const) : (["light"] as const)) {
    it(`answers from the theme's box and lands on the answer, ${scheme}`, async (t) => {
      const page = await visit(t, undefined, { colorScheme: scheme });
      await box(page).waitFor();
      assert.equal(await page.locator(sample.themeBox).filter({ visible: true }).count(), 0);
      await picture(page, `${sample.name}-${scheme}-box`);
      // The shortcut must reach Quoth rather than the theme's own search.
      await (scheme === "light" ? box(page).click() : page.keyboard.press("Control+k"));
      await assertFinds(page, answer());
      await assertScheme(page, scheme);
      await picture(page, `${sample.name}-${scheme}-dialog`);
      await page.evaluate("window.isFirstLoad = true");
      await assertLandsOn(page, answer());
      assert.ok(new URL(page.url()).pathname.startsWith(BASE));
      assert.equal(await page.evaluate("window.isFirstLoad"), sample.hasRouter);
      await page.goBack();
      await dialog(page).locator(".results a").first().waitFor();
    });
  }

  it("has a box on a phone, which the shortcut opens", async (t) => {
    const page = await visit(t, undefined, PHONE);
    await page.waitForFunction(() => customElements.get("quoth-ask"));
    await picture(page, `${sample.name}-phone`);
    await page.keyboard.press("Control+k");
    await assertFinds(page, answer());
  });

  if (sample.has404) {
    it("answers on the 404 page", async (t) => {
      const page = await visit(t, "no/such/page/");
      await box(page).click();
      await assertFinds(page, answer());
      await assertLandsOn(page, answer());
    });
  }

  if (sample.hasStaticPage) {
    it("opens a page that the router does not know", async (t) => {
      const page = await visit(t);
      await box(page).click();
      await dialog(page).locator("input").fill("When does a token expire?");
      await dialog(page).getByText(STATIC_ANSWER).first().waitFor();
      await followFirst(page);
      await page.waitForFunction(() => document.title === "Tokens");
    });
  }

  for (const [name, path, sentence, question] of [
    ["version", sample.older, answer(80), QUESTION],
    ["language", sample.french, FRENCH_ANSWER, FRENCH_QUESTION],
  ]) {
    if (!path || !sentence) continue;
    it(`keeps to the reader's ${name}`, async (t) => {
      const page = await visit(t, path);
      await box(page).click();
      await assertFinds(page, sentence, question);
      await assertLandsOn(page, sentence);
      assert.ok(new URL(page.url()).pathname.startsWith(BASE + path));
    });
  }

  const [, packing] = sample.build.split("&&");
  if (packing) {
    it("is not changed by a second pack", () => {
      const before = filesOf(join(project.folder, sample.output));
      project.run(packing);
      assert.deepEqual(filesOf(join(project.folder, sample.output)), before);
    });
  }
}

async function testDevServer(
  t: TestContext,
  sample: Sample,
  { command, source, root = "" }: NonNullable<Sample["dev"]>,
) {
  const project = new Project(sample);
  const page = await open(t, await project.serve(t, command));
  await box(page).click();
  await assertFinds(page, answer());
  await assertLandsOn(page, answer());

  project.write({ [source]: sample.files[source].replace(answer(), answer(5150)) });
  await page.getByText(answer(5150)).waitFor();
  await page.reload();
  await box(page).click();
  await assertFinds(page, answer(5150));

  project.write({ [join(root, "quoth.toml")]: "nonsense" });
  await page.reload();
  assert.match((await page.getByText("Quoth cannot pack").getAttribute("title")) ?? "", /quoth\.toml/);
}

for (const sample of SAMPLES) {
  describe(sample.name, () => testBuiltSite(sample));
  const { dev } = sample;
  if (dev) it(`${sample.name} dev server`, (t) => testDevServer(t, sample, dev));
}
