// Runs the quoth program that ./build.sh made, or the one that $QUOTH names.

import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const QUOTH = process.env.QUOTH ?? join(REPOSITORY, "dist", "quoth");
export const FIXTURE = join(REPOSITORY, "site", "test", "fixture");

/** A question about the fixture, and its answer. */
export const PORT_QUESTION = "Which TCP port does the server listen on by default?";
export const PORT_ANSWER = "The server listens on TCP port 7431 by default.";

const scratch = mkdtempSync(join(tmpdir(), "quoth-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.env.QUOTH_CACHE = join(scratch, "cache");

export function temporaryFolder(): string {
  return mkdtempSync(join(scratch, "site-"));
}

export function quoth(args: string[], input?: string): string {
  return execFileSync(QUOTH, args, { input, encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
}

export async function startServe(docs: string, ...flags: string[]): Promise<{ origin: string; stop(): unknown }> {
  const child = spawn(QUOTH, ["serve", docs, "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  for await (const output of child.stdout.iterator({ destroyOnReturn: false })) {
    const origin = /http:\/\/127\.0\.0\.1:\d+/.exec(String(output))?.[0];
    if (origin) return { origin, stop: () => child.kill() };
  }
  throw new Error("quoth serve ended without printing its address");
}

/** Makes a folder with the given files. */
export function folderWith(files: Record<string, string | Buffer>): string {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Copies the fixture, passes its settings page through `edit`, and packs it in place. */
export function packFixture(flags: string[] = [], edit = (html: string) => html): string {
  const site = temporaryFolder();
  cpSync(FIXTURE, site, { recursive: true });
  editFile(join(site, "settings.html"), edit);
  quoth(["pack", site, ...flags]);
  return site;
}

/** The fixture as offline help, with the tags that file:// needs. */
export function packForFiles(): string {
  const site = packFixture(["--offline"]);
  for (const name of ["index.html", "settings.html", "guide/index.html"]) {
    const script = `${name.includes("/") ? "../" : ""}quoth/quoth-offline.js`;
    const inserted = `<script defer src="${script}"></script><quoth-ask></quoth-ask>`;
    editFile(join(site, name), (html) => html.replace("<!--quoth-->", inserted));
  }
  return site;
}

export function editFile(path: string, edit: (text: string) => string): void {
  writeFileSync(path, edit(readFileSync(path, "utf8")));
}

export function parseLines<T>(text: string): T[] {
  return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}
