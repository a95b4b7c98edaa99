import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The first of the named programs on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome");
  if (!executablePath) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** tsx wraps named functions in a helper, which functions passed to evaluate() then miss in the page. */
export const TSX_HELPER = "globalThis.__name = (value) => value";
