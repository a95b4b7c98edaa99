// Calls between the page and its Web Worker, in both directions.

import { messageOf, QuothError } from "./errors";

// biome-ignore lint/suspicious/noExplicitAny: each method declares its own argument
type Methods = Record<string, (argument: any, signal: AbortSignal) => unknown>;

type Message =
  | { id: number; method: string; argument: unknown }
  | { id: number; cancel: true }
  | { id: number; value: unknown }
  | { id: number; code: QuothError["code"]; message: string };

type Port = Pick<Worker, "postMessage" | "onmessage">;

export class Channel<Remote extends Methods> {
  readonly #port: Port;
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  readonly #running = new Map<number, AbortController>();
  #lastID = 0;
  #failure?: Error;

  /** `local` are the methods that the other side may call. `onReplied` runs after each has been answered. */
  constructor(port: Port, local: Methods, onReplied?: () => void) {
    this.#port = port;
    port.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("method" in data) this.#serve(data.id, local[data.method], data.argument).then(onReplied);
      else if ("cancel" in data) this.#running.get(data.id)?.abort();
      else if ("value" in data) this.#waiting.get(data.id)?.resolve(data.value);
      else this.#waiting.get(data.id)?.reject(new QuothError(data.code, data.message));
    };
  }

  async call<Name extends keyof Remote>(
    method: Name,
    argument: Parameters<Remote[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    if (this.#failure) throw this.#failure;
    signal?.throwIfAborted();
    const id = ++this.#lastID;
    const cancel = () => {
      this.#port.postMessage({ id, cancel: true });
      this.#waiting.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    try {
      this.#port.postMessage({ id, method, argument });
      const value = await new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
      return value as Awaited<ReturnType<Remote[Name]>>;
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Rejects every call, present and future. */
  fail(error: Error): void {
    this.#failure = error;
    for (const { reject } of this.#waiting.values()) reject(error);
  }

  async #serve(id: number, method: Methods[string], argument: unknown): Promise<void> {
    const controller = new AbortController();
    this.#running.set(id, controller);
    try {
      this.#port.postMessage({ id, value: await method(argument, controller.signal) });
    } catch (error) {
      const code = error instanceof QuothError ? error.code : "engine";
      this.#port.postMessage({ id, code, message: messageOf(error) });
    } finally {
      this.#running.delete(id);
    }
  }
}
