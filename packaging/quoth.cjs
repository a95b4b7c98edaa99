#!/usr/bin/env node
// Runs the quoth binary for this machine. The npm tarball has one for each
// platform; an install from git builds just the one that it needs.
const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { join } = require("node:path");

const platform = `${process.platform}-${process.arch}`;
const binary = join(__dirname, "..", "dist", "npm", "bin", platform, process.platform === "win32" ? "quoth.exe" : "quoth");

function fail(message) {
  console.error(`quoth: ${message}`);
  process.exit(1);
}

if (!existsSync(binary)) {
  fail(`this package has no binary for ${platform}; build one from Quoth's source with ./build.sh`);
}

const child = spawn(binary, process.argv.slice(2), { stdio: "inherit" });
// Stopping this process must stop a running server too.
const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of signals) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(`cannot run ${binary}: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = code ?? 1;
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
});
