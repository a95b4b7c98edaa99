// The question box and its results, the same in the dialog and inline.

import type { AskOptions, Docs, Info, Reply, Result } from "../api";
import { messageOf } from "../engine/errors";
import { button, type Child, element, icon, present } from "./dom";
import { Pacer } from "./pacer";
import { notice, results } from "./results";
import type { Say } from "./strings";

/** What the reader has entered. */
export interface Entry {
  question: string;
  filters: Record<string, string>;
}

export interface PanelHost {
  say: Say;
  docs(): Promise<Docs>;
  emit(type: string, detail: object): void;
  follow(result: Result, event: MouseEvent): void;
  /** Absent inline, where there is nothing to close. */
  close?(): void;
}

/** A question counts as finished, and is announced and reported, after this long without a key. */
const SETTLE_MS = 900;

export class Panel {
  readonly root: HTMLElement;
  readonly #host: PanelHost;
  readonly #input: HTMLInputElement;
  readonly #filterBar = element("div", "filters");
  readonly #results = element("div", "results");
  readonly #status = element("div", "status", { role: "status" });
  readonly #pacer = new Pacer();
  #filters: Entry["filters"] = {};
  #unsettled?: { question: string; reply: Reply };
  #settleTimer?: ReturnType<typeof setTimeout>;
  #latest = 0;

  constructor(host: PanelHost) {
    const { say, close } = host;
    this.#host = host;
    this.#input = element("input", "input", {
      type: "search",
      placeholder: say("placeholder"),
      "aria-label": say("button"),
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      enterkeyhint: "go",
    });
    this.#input.addEventListener("input", () => this.#ask());
    const closer = close && button("close", close, icon("close"));
    closer?.setAttribute("aria-label", say("close"));
    const box = element("div", "box", {}, icon("search"), element("span", "spinner"), this.#input, closer);
    const footer = close && legend(say);
    this.root = element("div", "panel", { role: "search" }, box, this.#filterBar, this.#results, footer, this.#status);
    this.#ask();
  }

  get entry(): Entry {
    return { question: this.#input.value, filters: this.#filters };
  }

  set entry({ question, filters }: Entry) {
    this.#input.value = question;
    this.#filters = filters;
    this.#filterBar.replaceChildren();
    this.#ask();
  }

  focus(): void {
    this.#input.focus();
    this.#input.select();
  }

  /** Starts the engine ahead of the first question. A failure is shown when one is asked. */
  warmUp(): void {
    this.#host.docs().then(
      (docs) => this.#showFilters(docs.info),
      () => {},
    );
  }

  /** Arrow keys move the focus itself, so that screen readers follow it. */
  handleKey(event: KeyboardEvent): void {
    const target = event.composedPath()[0] as HTMLElement;
    const stops: HTMLElement[] = [this.#input, ...this.#results.querySelectorAll("a")];
    const position = stops.indexOf(target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && position >= 0) {
      event.preventDefault();
      stops.at((position + step) % stops.length)?.focus();
    } else if (event.key === "Enter" && target === this.#input) {
      event.preventDefault();
      // While the results are for an earlier question, their first is not what the reader means.
      if (this.#results.ariaBusy !== "true") this.#results.querySelector<HTMLElement>("a, .retry")?.click();
    } else if (position > 0 && isEditing(event)) {
      this.#input.focus();
    }
  }

  /** Announces the latest reply and tells the site about it, once. */
  settle(): void {
    const finished = this.#unsettled;
    this.#unsettled = undefined;
    if (!finished) return;
    const { say, emit } = this.#host;
    const { answered, results: found } = finished.reply;
    this.#status.textContent = answered
      ? say("announceAnswer", { text: found[0].text, count: found.length })
      : `${say("unanswered")} ${say("announceNearest", { count: found.length })}`;
    emit("quoth-reply", finished);
    if (!answered) emit("quoth-unanswered", finished);
  }

  #ask(): void {
    const question = this.#input.value;
    const turn = ++this.#latest;
    this.#unsettled = undefined;
    clearTimeout(this.#settleTimer);
    if (question.trim() === "") {
      this.#pacer.cancel();
      this.#show(this.#host.close && element("p", "hint", {}, this.#host.say("hint")));
      this.#setBusy(false);
      return;
    }
    if (!this.#results.querySelector("a, .notice")) this.#show(element("p", "hint", {}, this.#host.say("loading")));
    this.#setBusy(true);
    const options = { filters: this.#filters, typing: true };
    this.#pacer.run(async (signal) => {
      const reply = await this.#answer(question, options, signal);
      if (signal.aborted || turn !== this.#latest) return;
      this.#setBusy(false);
      this.#unsettled = reply && { question, reply };
      this.#settleTimer = setTimeout(() => this.settle(), SETTLE_MS);
    });
  }

  /** Shows the reply to a question, or why there is none. */
  async #answer(question: string, options: AskOptions, signal: AbortSignal): Promise<Reply | undefined> {
    const { say, follow, emit } = this.#host;
    try {
      const docs = await this.#host.docs();
      this.#showFilters(docs.info);
      const reply = await docs.ask(question, { ...options, signal });
      const explain = () => docs.ask(question, { ...options, explain: true });
      if (!signal.aborted) this.#show(...results(say, reply, { explain, follow }));
      return reply;
    } catch (error) {
      if (signal.aborted) return undefined;
      const failure = notice(
        "error",
        element("strong", "", {}, say("error")),
        element("p", "cause", {}, messageOf(error)),
        button("retry", () => this.#ask(), say("retry")),
      );
      failure.setAttribute("role", "alert");
      this.#show(failure);
      emit("quoth-error", { question, error });
      return undefined;
    }
  }

  #show(...children: Child[]): void {
    if (this.#results.matches(":focus-within")) this.#input.focus();
    this.#results.replaceChildren(...present(children));
    this.#results.scrollTop = 0;
  }

  #setBusy(busy: boolean): void {
    this.#results.setAttribute("aria-busy", String(busy));
    this.root.classList.toggle("busy", busy);
  }

  #showFilters({ filters, counts }: Info): void {
    if (this.#filterBar.hasChildNodes()) return;
    for (const [name, values] of Object.entries(filters)) {
      // Every site has a language, but one value leaves nothing to choose.
      if (values.length < 2) continue;
      const any = new Option(this.#host.say("anyValue", { name }), "");
      const label = (value: string) => (counts[name]?.[value] ? `${value} (${counts[name][value]})` : value);
      const choices = values.map((value) => new Option(label(value), value, false, value === this.#filters[name]));
      const select = element("select", "filter", { "aria-label": name }, any, ...choices);
      select.addEventListener("change", () => {
        this.#filters = { ...this.#filters, [name]: select.value };
        if (select.value === "") delete this.#filters[name];
        this.#ask();
      });
      this.#filterBar.append(select);
    }
  }
}

function isEditing({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return (key.length === 1 || key === "Backspace") && !ctrlKey && !metaKey;
}

function legend(say: Say): HTMLElement {
  const key = (content: Child) => element("kbd", "key", {}, content);
  return element(
    "div",
    "footer",
    { "aria-hidden": "true" },
    element("span", "", {}, key(icon("enter")), say("keyOpen")),
    element("span", "", {}, key(icon("down")), key(icon("up")), say("keyMove")),
    element("span", "", {}, key("esc"), say("keyClose")),
    element("span", "brand", {}, "Quoth"),
  );
}
