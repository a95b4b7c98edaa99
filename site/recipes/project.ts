// Lays a sample out among the generators that run.sh has installed, and runs its commands.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout } from "node:timers/promises";
import { BASE, type Sample } from "./sites";

const { RECIPES = "" } = process.env;
if (!RECIPES) throw new Error("Start these tests with site/recipes/run.sh.");

export const STATIC_PACKAGES = join(RECIPES, "static", "node_modules");

export class Project {
  readonly folder: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(sample: Sample) {
    const packages = join(RECIPES, sample.packages ?? "static");
    const path = [join(packages, "node_modules", ".bin"), join(RECIPES, "py", "bin"), process.env.PATH];
    this.#env = { ...process.env, PATH: path.join(delimiter), ASTRO_TELEMETRY_DISABLED: "1", NO_UPDATE_NOTIFIER: "1" };
    this.folder = join(packages, "sites", sample.name);
    rmSync(this.folder, { recursive: true, force: true });
    this.write(sample.files);
  }

  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
  }

  run(command: string): string {
    return execSync(command, { cwd: this.folder, env: this.#env, encoding: "utf8", stdio: "pipe" });
  }

  /** Starts a dev server until the test ends, and returns the site's address once it answers. */
  async serve(t: TestContext, command: string): Promise<string> {
    const port = await freePort();
    const env = { ...this.#env, PORT: String(port) };
    const server = spawn(`exec ${command} 2>&1`, { cwd: this.folder, env, shell: true, detached: true });
    t.after(() => server.exitCode ?? process.kill(-(server.pid as number)));
    let printed = "";
    server.stdout.on("data", (data) => {
      printed += data;
    });
    const address = `http://127.0.0.1:${port}${BASE}`;
    while (!(await fetch(address).then(Boolean, () => false))) {
      if (server.exitCode !== null) throw new Error(printed);
      await setTimeout(500);
    }
    return address;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
