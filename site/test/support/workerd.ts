// Runs a project that `quoth worker` wrote in Cloudflare's real runtime.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";

/** `probe` runs a script of the project in place of its main one. */
export async function startWorkerd(project: string, probe?: { main: string; flags: string[] }) {
  const config = JSON.parse(readFileSync(join(project, "wrangler.jsonc"), "utf8"));
  const runtime = new Miniflare({
    cf: false,
    host: "127.0.0.1",
    modules: true,
    modulesRoot: project,
    scriptPath: join(project, probe?.main ?? config.main),
    // Wrangler's default rules.
    modulesRules: [
      { type: "ESModule", include: ["**/*.js"] },
      { type: "CompiledWasm", include: ["**/*.wasm"] },
      { type: "Data", include: ["**/*.bin"] },
    ],
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: probe?.flags,
    assets: {
      directory: join(project, config.assets.directory),
      binding: config.assets.binding,
      routerConfig: { has_user_worker: true },
    },
  });
  return { origin: (await runtime.ready).origin, stop: () => runtime.dispose() };
}
