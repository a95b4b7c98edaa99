// Compiles users' code against the types that the npm package ships.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { REPOSITORY, temporaryFolder } from "./support/quoth";

/** Returns the compiler's complaints about `source` and about Quoth's types, in a project with only `packages`. */
function compile(source: string, lib: string[], packages: string[]): string[] {
  const project = temporaryFolder();
  const files = [join(project, "app.tsx"), join(project, "node_modules/quoth/index.d.ts")];
  writeFileSync(files[0], source);
  cpSync(join(REPOSITORY, "site/src/api.d.ts"), files[1]);
  for (const name of packages) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(REPOSITORY, "site/node_modules", name), join(project, "node_modules", name));
  }
  const settings = { strict: true, jsx: "react-jsx", module: "preserve", target: "es2022", lib, types: [] };
  const program = ts.createProgram(files, ts.convertCompilerOptionsFromJson(settings, project).options);
  return files
    .flatMap((file) => ts.getPreEmitDiagnostics(program, program.getSourceFile(file)))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

test("React knows the element, its attributes and its events", () => {
  const source = `
    import { useRef } from "react";
    import type { QuothAskElement } from "quoth";
    export function Search() {
      const box = useRef<QuothAskElement>(null);
      box.current?.show("How do I install it?");
      return <quoth-ask ref={box} key="a" className="b" inline theme="dark" onquoth-navigate={(e) => e.detail.url.length} />;
    }
    // @ts-expect-error
    export const wrong = <quoth-ask theme="blue" />;
    document.querySelector("quoth-ask")?.close();
    document.addEventListener("quoth-unanswered", (event) => event.detail.verdict === "none");
    // @ts-expect-error
    addEventListener("quoth-reply", (event) => event.detail.url);`;
  assert.deepEqual(compile(source, ["es2022", "dom"], ["@types/react"]), []);
});

test("Vue knows them too", () => {
  const source = `
    import "quoth";
    import type { GlobalComponents } from "vue";
    type Box = InstanceType<GlobalComponents["quoth-ask"]>;
    export const show = (box: Box) => box.show();
    export const right: Box["$props"] = { version: "2", onQuothNavigate: (event) => event.detail.result.title };
    // @ts-expect-error
    export const wrong: Box["$props"] = { theme: "blue" };`;
  assert.deepEqual(compile(source, ["es2022", "dom"], ["vue"]), []);
});

test("Node needs neither framework nor the DOM, and QuothError is a class", () => {
  const source = `
    /// <reference types="node" />
    import { open, QuothError } from "quoth";
    open().catch((error: unknown) => error instanceof QuothError && error.code === "bundle");`;
  assert.deepEqual(compile(source, ["es2022"], ["@types/node"]), []);
});
