// Calls into the WebAssembly module. wasm/doc.go describes the other side.

import { messageOf, QuothError } from "./errors";
import type { Query } from "./query";
import { instantiate } from "./wasi";

interface Exports {
  memory: WebAssembly.Memory;
  input(size: number): number;
  output(): number;
  outputSize(): number;
  open(handle: number): number;
  supply(handle: number): number;
  ask(handle: number, limit: number, flags: number): number;
  ahead(handle: number): number;
  loadModels(): number;
  loadFiveW(): number;
  fiveW(): number;
  collect(): void;
}

const MISSING = 1;
const ERROR_CODES = [undefined, undefined, "bundle", "invalid", "too-long"] as const;
const SEPARATOR = 0xff;
const TYPING = 1;
const EXPLAIN = 2;
const DRAFT = 4;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One running module, which holds any number of bundles. */
export class Reactor {
  readonly #module: WebAssembly.Module;
  readonly #manifests = new Map<number, Uint8Array>();
  #exports: Exports;
  #models?: Uint8Array;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#exports = this.#start();
  }

  /** Opens a manifest, in place of any earlier one with that handle, and returns its Info as JSON. */
  open(handle: number, manifest: Uint8Array): string {
    const { text } = this.#call([manifest], (wasm) => wasm.open(handle));
    this.#manifests.set(handle, manifest);
    return text;
  }

  supply(handle: number, name: string, data: Uint8Array): void {
    this.#call([name, data], (wasm) => wasm.supply(handle));
  }

  /** Returns the reply as JSON, or the names of the files to supply first. */
  ask(handle: number, query: Query): string | string[] {
    const flags = (query.typing ? TYPING : 0) | (query.explain ? EXPLAIN : 0) | (query.draft ? DRAFT : 0);
    const fields = [query.question, ...query.filters.flat()];
    const { status, text } = this.#call(fields, (wasm) => wasm.ask(handle, query.limit, flags));
    return status === MISSING ? text.split("\n") : text;
  }

  /** Names the missing files that every query needs, or else every question. */
  ahead(handle: number): string[] {
    const { text } = this.#call([""], (wasm) => wasm.ahead(handle));
    return text ? text.split("\n") : [];
  }

  get hasModels(): boolean {
    return this.#models !== undefined;
  }

  loadModels(models: Uint8Array): void {
    if (this.#models) return;
    this.#call([models], (wasm) => wasm.loadModels());
    this.#models = models;
  }

  loadFiveW(model: Uint8Array): void {
    this.#call([model], (wasm) => wasm.loadFiveW());
  }

  /** Returns the answers as JSON, or undefined if the model must be loaded first. */
  fiveW(system: string, text: string): string | undefined {
    const outcome = this.#call([system, text], (wasm) => wasm.fiveW());
    return outcome.status === MISSING ? undefined : outcome.text;
  }

  /** Frees garbage. Hosts call it after a reply has left, when nobody is waiting. */
  collect(): void {
    this.#guard(() => this.#exports.collect());
  }

  #start(): Exports {
    return instantiate(this.#module) as unknown as Exports;
  }

  #call(fields: (string | Uint8Array)[], run: (wasm: Exports) => number): { status: number; text: string } {
    const wasm = this.#exports;
    const status = this.#guard(() => {
      writeInput(wasm, fields);
      return run(wasm);
    });
    const address = wasm.output();
    const size = wasm.outputSize();
    const text = decoder.decode(new Uint8Array(wasm.memory.buffer, address, size));
    const code = ERROR_CODES[status];
    if (code) throw new QuothError(code, text);
    return { status, text };
  }

  /** A crash leaves a module unusable, so a new one is started for the next question. */
  #guard<T>(run: () => T): T {
    try {
      return run();
    } catch (error) {
      const [manifests, models] = [[...this.#manifests], this.#models];
      this.#models = undefined;
      this.#manifests.clear();
      this.#exports = this.#start();
      for (const [handle, manifest] of manifests) this.open(handle, manifest);
      if (models) this.loadModels(models);
      throw new QuothError("engine", `the engine stopped (${messageOf(error)}); "quoth ask" shows the cause`);
    }
  }
}

function writeInput(wasm: Exports, fields: (string | Uint8Array)[]): void {
  const parts = fields.map((field) => (typeof field === "string" ? encoder.encode(field) : field));
  const size = parts.reduce((sum, part) => sum + part.length + 1, -1);
  let address = wasm.input(size);
  const memory = new Uint8Array(wasm.memory.buffer);
  for (const [index, part] of parts.entries()) {
    if (index > 0) memory[address++] = SEPARATOR;
    memory.set(part, address);
    address += part.length;
  }
}
