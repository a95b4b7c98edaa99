// The peers are installed apart from the tests' packages, with `npm ci` in this
// folder, so they are imported by path and typed where they are used.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "../test/support/quoth";

const BENCH = join(REPOSITORY, "site", "bench");

export function installed(path: string): string {
  const file = join(BENCH, "node_modules", path);
  if (!existsSync(file)) throw new Error(`${path} is not installed: run "npm ci" in site/bench`);
  return file;
}

export function importInstalled<T>(path: string): Promise<T> {
  return import(pathToFileURL(installed(path)).href);
}
