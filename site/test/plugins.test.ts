// The plugins' work in Node, called as each generator calls it. site/recipes runs the real generators.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Reply } from "../src/api";
import type { Middleware } from "../src/plugins/packer";
import { QUOTH, quoth, REPOSITORY, temporaryFolder } from "./support/quoth";

const installed = temporaryFolder();
execFileSync("go", ["run", "./site/build", "-npm", join(installed, "dist", "npm")], { cwd: REPOSITORY });
for (const name of ["package.json", "packaging/quoth.cjs"]) cpSync(join(REPOSITORY, name), join(installed, name));
cpSync(QUOTH, join(installed, "dist", "npm", "bin", `${process.platform}-${process.arch}`, "quoth"));
const exported: Record<string, string | Record<string, string>> = JSON.parse(
  readFileSync(join(installed, "package.json"), "utf8"),
).exports;
const load = (name: string) => import(pathToFileURL(join(installed, "dist", "npm", "plugins", `${name}.js`)).href);

function project(files: Record<string, string>): string {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const page = (port: number) => `<title>Port ${port}</title><p>The server listens on port ${port}.</p>`;

function addresses(bundle: string): string[] {
  const reply: Reply = JSON.parse(quoth(["ask", "-b", bundle, "--json", "Which port does the server listen on?"]));
  return reply.results.map(({ url }) => url.replace(/#.*/, ""));
}

test("the package has every file that it exports", () => {
  const paths = Object.values(exported).flatMap((target) =>
    typeof target === "string" ? target : Object.values(target),
  );
  assert.deepEqual(
    paths.filter((path) => !existsSync(join(installed, path))),
    [],
  );
});

test("Docusaurus packs one locale, with the project's settings and the site's flags", async () => {
  const siteDir = project({
    "quoth.toml": 'exclude = ["old.html"]',
    "build/guide/index.html": page(1),
    "build/fr/guide/index.html": page(2),
    "build/old.html": page(3),
    "build/blog/post.html": page(4),
  });
  const context = {
    siteDir,
    siteConfig: { trailingSlash: false },
    i18n: { locales: ["en", "fr"], currentLocale: "en" },
  };
  const plugin = (await load("docusaurus")).default(context, { flags: ["--exclude", "blog/**", "--quiet"] });
  await plugin.postBuild({ outDir: join(siteDir, "build") });
  assert.deepEqual(addresses(join(siteDir, "build", "quoth")), ["/guide"]);
  assert.ok(existsSync(join(plugin.getThemePath(), "SearchBar.js")));
  await assert.rejects(plugin.postBuild({ outDir: join(siteDir, "none") }), /none: no such folder/);
});

test("VitePress packs after the site's own buildEnd, and follows cleanUrls", async () => {
  const root = project({});
  const buildEnd = () => writeFileSync(join(root, "server.html"), page(1));
  const config = (await load("vitepress")).withQuoth({ buildEnd }, { flags: ["--quiet"] });
  await config.buildEnd({ root, outDir: root, cleanUrls: true });
  assert.deepEqual(addresses(join(root, "quoth")), ["/server"]);
});

test("Starlight's dev server gets a bundle of the sources, or the reason why not", async (t) => {
  const root = project({ "src/content/docs/server.md": "The server listens on port 1.", "secret.txt": "" });
  const at = (path: string) => pathToFileURL(join(root, path, "/"));
  let middleware: Middleware;
  (await load("starlight")).default().hooks["config:setup"]({
    config: {},
    astroConfig: { root: at(""), srcDir: at("src"), cacheDir: at(".cache"), base: "/my docs", build: {} },
    updateConfig: ({ components }: { components: { Search: string } }) => assert.ok(existsSync(components.Search)),
    addIntegration: ({ hooks }: { hooks: Record<string, (event: object) => void> }) =>
      hooks["astro:server:setup"]({ server: { middlewares: { use: (used: Middleware) => (middleware = used) } } }),
  });
  const server = createServer((request, response) => middleware(request, response, () => response.end("next")));
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const get = (path: string) => fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/my docs/${path}`);

  const script = await (await get("quoth/quoth.js")).text();
  assert.equal(script, readFileSync(join(root, ".cache", "quoth", "quoth.js"), "utf8"));
  assert.equal((await get("quoth/manifest.bin")).status, 200);
  assert.equal((await get("quoth/..%2F..%2Fsecret.txt")).status, 404);
  assert.equal(await (await get("quoth/intro/")).text(), "next");

  const logged = t.mock.method(console, "error", () => {});
  writeFileSync(join(root, "quoth.toml"), "nonsense");
  assert.match(await (await get("quoth/quoth.js")).text(), /quoth\.toml: line 1/);
  assert.equal(logged.mock.callCount(), 1);
});
