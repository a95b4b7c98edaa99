/** A newer question stops waiting for the one before it after this long without a key. */
const PATIENCE_MS = 80;

/**
 * Runs only the latest of a stream of tasks. With warm files every key gets
 * its answer at once. On a slow network one question at a time is fetching,
 * so that half-typed ones cannot queue up in front of the last.
 */
export class Pacer {
  #running?: AbortController;
  #next?: (signal: AbortSignal) => Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;

  /** The task must not reject, and must do nothing visible once its signal is aborted. */
  run(task: (signal: AbortSignal) => Promise<void>): void {
    this.#next = task;
    clearTimeout(this.#timer);
    if (this.#running) this.#timer = setTimeout(() => this.#advance(), PATIENCE_MS);
    else this.#advance();
  }

  cancel(): void {
    this.#next = undefined;
    this.#advance();
  }

  async #advance(): Promise<void> {
    clearTimeout(this.#timer);
    this.#running?.abort();
    this.#running = undefined;
    const task = this.#next;
    this.#next = undefined;
    if (!task) return;
    const controller = new AbortController();
    this.#running = controller;
    await task(controller.signal);
    if (this.#running === controller) this.#advance();
  }
}
