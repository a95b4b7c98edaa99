// The question box and its results, the same in the dialog and inline.

import type { Result } from "../api";
import { messageOf } from "../engine/errors";
import { Asking, type State } from "./asking";
import { button, type Child, element, icon, notice, present } from "./dom";
import { moveFocus } from "./keys";
import { gist } from "./paste";
import { watchPointer } from "./pointer";
import type { Choices, Found, Search } from "./replies";
import { type Recent, start } from "./start";
import type { FrameSay } from "./strings";

/** What the reader has entered. */
export interface Entry {
  question: string;
  choices?: Choices;
}

export interface PanelHost {
  say: FrameSay;
  search(): Promise<Search>;
  /** Absent where the site has turned recent questions off. */
  recent(): Recent | undefined;
  suggestions(): string[];
  emit(type: string, detail: object): void;
  follow(result: Result, event: MouseEvent): void;
  /** Absent inline, where there is nothing to close. */
  close?(): void;
}

export class Panel {
  readonly root: HTMLElement;
  readonly #host: PanelHost;
  // Not autocomplete="off", with which WebKit empties the box on Back. A box with no name gets no suggestions anyway.
  readonly #input = element("input", "input", {
    type: "search",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    dir: "auto",
  });
  readonly #closer?: HTMLElement;
  readonly #filterBar = element("div", "filters");
  readonly #results = element("div", "results");
  readonly #footer = element("div", "footer", { "aria-hidden": "true" });
  readonly #status = element("div", "status", { role: "status" });
  readonly #asking: Asking;
  #drawn?: State;

  constructor(host: PanelHost) {
    this.#host = host;
    this.#asking = new Asking({
      search: () => this.#search(),
      show: (state) => this.#show(state),
      setBusy: (isBusy, isFetching) => {
        this.#results.setAttribute("aria-busy", String(isBusy));
        this.root.classList.toggle("busy", isFetching);
      },
      stillness: watchPointer(this.#results),
      openFirst: () => this.#results.querySelector<HTMLElement>("a, .retry")?.click(),
      report: (found) => this.#report(found),
    });
    this.#input.addEventListener("input", () => this.#ask(false));
    this.#input.addEventListener("paste", (event) => this.#paste(event));
    this.#closer = host.close && button("close", host.close, icon("close"));
    const box = element("div", "box", {}, icon("search"), element("span", "spinner"), this.#input, this.#closer);
    const below = [this.#filterBar, this.#results, host.close && this.#footer, this.#status];
    this.root = element("div", "panel", { role: "search" }, box, ...below);
  }

  get question(): string {
    return this.#input.value;
  }

  set question(question: string) {
    this.#input.value = gist(question);
    this.#ask(true);
  }

  focus(): void {
    this.#input.focus();
    this.#input.select();
  }

  /** Starts the engine ahead of the first question. A failure is shown when one is asked. */
  warmUp(): Promise<Search | undefined> {
    return this.#search().catch(() => undefined);
  }

  /** Draws all again, since the words, the suggestions or the page's version may have changed. */
  refresh(): void {
    const { say } = this.#host;
    const { state } = this.#asking;
    this.#input.placeholder = say("placeholder");
    this.#input.setAttribute("aria-label", say("button"));
    this.#closer?.setAttribute("aria-label", say("close"));
    this.#footer.replaceChildren(...legend(say));
    if (state.is !== "failed") this.#show(state);
    if (!("found" in state) || !this.root.isConnected || this.root.offsetParent === null) return;
    this.warmUp().then((search) => search?.idOf(this.question) === state.found.id || this.#ask(true));
  }

  handleKey(event: KeyboardEvent): void {
    if (event.key === "Enter" && event.composedPath()[0] === this.#input) {
      event.preventDefault();
      this.#asking.enter();
    } else {
      moveFocus(event, this.#input, this.#results);
    }
  }

  /** Announces the latest reply and tells the site about it, once. */
  settle(): void {
    this.#asking.settle();
  }

  #ask(isFinished: boolean): void {
    if (this.question.length > MAX_QUESTION_LENGTH) this.#input.value = gist(this.question);
    this.#asking.ask(this.question, isFinished);
  }

  /** The box would run a paste's lines together, so its error line is picked first. */
  #paste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    const kept = gist(pasted);
    if (kept === pasted) return;
    event.preventDefault();
    this.#input.setRangeText(kept, this.#input.selectionStart ?? 0, this.#input.selectionEnd ?? 0, "end");
    this.#ask(true);
  }

  async #search(): Promise<Search> {
    const search = await this.#host.search();
    search.drawFilters(this.#filterBar, () => this.#ask(true));
    return search;
  }

  #report({ question, reply, announcement }: Found): void {
    const { emit, recent } = this.#host;
    const { verdict } = reply;
    this.#status.textContent = announcement;
    if (verdict === "answer") recent()?.add(question.trim());
    emit("quoth-reply", { question, reply, verdict });
    if (verdict === "related" || verdict === "none") emit("quoth-unanswered", { question, reply, verdict });
  }

  #show(state: State): void {
    const before = this.#drawn;
    const isLonger = before && "found" in before && "found" in state && state.found.extends === before.found;
    const hadFocus = this.#results.matches(":focus-within");
    const focusedLink = this.#results.querySelector<HTMLAnchorElement>("a:focus")?.href;
    const oldLinks = this.#links().map(({ href }) => href);
    this.#drawn = state;
    this.#results.replaceChildren(...present(this.#draw(state)));
    if (!isLonger) this.#results.scrollTop = 0;
    // The focus stays on its result when a list becomes a card, and goes to the first that a longer list adds.
    const next = this.#links().find(({ href }) => (isLonger ? !oldLinks.includes(href) : href === focusedLink));
    if (hadFocus || isLonger) (next ?? this.#input).focus();
    if (state.is === "failed") this.#host.emit("quoth-error", { question: state.question, error: state.error });
  }

  #links(): HTMLAnchorElement[] {
    return [...this.#results.querySelectorAll("a")];
  }

  #draw(state: State): Child[] {
    const { say, follow, close, recent, suggestions } = this.#host;
    if ("found" in state) {
      return state.search.draw(state.found, state.is === "decided", { follow, more: () => this.#asking.more() });
    }
    if (state.is === "failed") return [failure(say, state.error, () => this.#ask(true))];
    if (state.is === "loading") return [element("p", "hint", {}, say("loading"))];
    const offered = start(say, recent()?.questions ?? [], suggestions(), {
      ask: (question) => {
        this.question = question;
        this.#input.focus();
      },
      forget: () => {
        recent()?.clear();
        this.refresh();
      },
    });
    return offered.length > 0 || !close ? offered : [element("p", "hint", {}, say("hint"))];
  }
}

/** The reader gets advice that they can follow. The cause is for whoever runs the site. */
function failure(say: FrameSay, error: unknown, retry: () => void): HTMLElement {
  const cause = element("p", "cause", { lang: "en", dir: "ltr" }, messageOf(error));
  const message = notice(
    "error",
    element("strong", "", {}, say("error")),
    element("p", "", {}, say(navigator.onLine ? "errorAdvice" : "errorOffline")),
    button("retry", retry, say("retry")),
    element("details", "", {}, element("summary", "", {}, say("errorDetails")), cause),
  );
  message.setAttribute("role", "alert");
  return message;
}

function legend(say: FrameSay): HTMLElement[] {
  const key = (content: Child) => element("kbd", "key", {}, content);
  return [
    element("span", "", {}, key(icon("enter")), say("keyOpen")),
    element("span", "", {}, key(icon("down")), key(icon("up")), say("keyMove")),
    element("span", "", {}, key("esc"), say("keyClose")),
    element("span", "brand", {}, "Quoth"),
  ];
}
