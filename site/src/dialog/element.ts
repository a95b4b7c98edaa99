// <quoth-ask>: a button with a dialog, or an inline question box.

import type * as api from "../api";
import { expectLanding, landSoon } from "../page/landing";
import { Note } from "../page/note";
import { scriptURL } from "../page/trusted";
import { entryToRestore, rememberEntry, watchHistory } from "./back";
import { button, element, icon, styleSheet } from "./dom";
import { frameStrings } from "./frame-strings";
import messageStyles from "./messages.css";
import { Panel } from "./panel";
import type { Choices, Search } from "./replies";
import { type Loaders, Runtime } from "./runtime";
import { fillSmallScreen, followScreen } from "./screen";
import { jsonAttribute, languageOf, openOptions } from "./settings";
import { isComposing, isInField, Shortcuts } from "./shortcut";
import { Recent, texts } from "./start";
import { type Strings, translationFor, translator } from "./strings";
import styles from "./style.css";
import { pageScheme, watchPage } from "./theme";

const TAG = "quoth-ask";
const REBUILDING = ["inline", "bundle", "endpoint", "base"];
const REFRESHING = ["shortcut", "strings", "lang", "version", "language", "filters", "suggestions", "recent"];

const connected = new Set<QuothAsk>();
let runtime: Runtime;

export function defineElement(loaders: Loaders): void {
  if (customElements.get(TAG)) return;
  runtime = new Runtime(loaders);
  watchHistory(() => {
    for (const box of connected) box.restore();
  });
  // Capturing on the window comes before the listeners of the page's own shortcuts.
  for (const type of ["keydown", "keypress", "keyup"] as const) {
    window.addEventListener(type, (event) => [...connected].some((box) => box.takeKey(event)), true);
  }
  customElements.define(TAG, QuothAsk);
  landSoon(0);
}

class QuothAsk extends HTMLElement implements api.QuothAskElement {
  static observedAttributes = [...REBUILDING, ...REFRESHING, "theme"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #probe = element("span", "", { hidden: "" });
  readonly #opener = button("button", () => this.show());
  #connection?: AbortController;
  #panel!: Panel;
  #dialog?: HTMLDialogElement;
  #shortcuts!: Shortcuts;
  #choices!: Note<Choices>;
  #recent!: Recent;
  #translation: { name?: string; strings?: unknown } = {};
  #strings: Strings = {};
  readonly #say = translator(frameStrings, () => this.#strings);

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styleSheet(styles + messageStyles)];
    this.#opener.setAttribute("aria-haspopup", "dialog");
    for (const type of ["pointerenter", "focusin"]) this.addEventListener(type, () => this.#panel.warmUp());
  }

  connectedCallback(): void {
    connected.add(this);
    this.#connection = new AbortController();
    this.#build();
    watchPage(() => this.#followPage(), this.#connection.signal);
    if (this.hasAttribute("floating")) followScreen(this, this.#connection.signal);
    this.restore();
    const serviceWorker = this.getAttribute("service-worker");
    if (serviceWorker) {
      navigator.serviceWorker?.register(scriptURL(serviceWorker), { updateViaCache: "none" }).catch((error) => {
        this.#emit("quoth-error", { error });
      });
    }
  }

  disconnectedCallback(): void {
    connected.delete(this);
    this.#connection?.abort();
    this.#dialog?.close();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (!connected.has(this) || before === after) return;
    if (REBUILDING.includes(name)) this.#build();
    else if (REFRESHING.includes(name)) this.#refresh();
    else this.#followPage();
  }

  show(question?: string): void {
    if (this.#dialog && !this.#dialog.open) {
      fillSmallScreen(this.#dialog);
      this.#dialog.showModal();
    }
    if (question !== undefined) this.#panel.question = question;
    // A router may have moved to another version's page since the last question.
    this.#refresh();
    this.#panel.warmUp();
    this.#panel.focus();
  }

  close(): void {
    if (!this.#dialog?.open) return;
    rememberEntry(this.#name);
    this.#panel.settle();
    this.#dialog.close();
  }

  /** Brings back the question that the reader left this page by. */
  restore(): void {
    const entry = entryToRestore(this.#name);
    if (!entry) {
      this.#dialog?.close();
      return;
    }
    this.#choices.write(entry.choices);
    if (this.#dialog) this.show(entry.question);
    else this.#panel.question = entry.question;
  }

  /** Handles a key pressed anywhere in the page. Returns true if it was meant for this box. */
  takeKey(event: KeyboardEvent): boolean {
    const isInside = this.#dialog ? this.#dialog.open : event.composedPath().includes(this);
    const isCommand = event.type === "keydown" && !isComposing(event);
    const isShortcut = isCommand && this.#shortcuts.matches(event);
    if (!isInside && (!isShortcut || isInField(event) || isHidden(this))) return false;
    event.stopImmediatePropagation();
    if (!isInside) {
      event.preventDefault();
      this.show();
    } else if (this.#dialog && isCommand && (event.key === "Escape" || (isShortcut && hasModifier(event)))) {
      event.preventDefault();
      this.close();
    } else if (isCommand) {
      this.#panel.handleKey(event);
    }
    return true;
  }

  get #name(): string {
    return `${this.id} ${this.hasAttribute("inline")}`;
  }

  #build(): void {
    const isInline = this.hasAttribute("inline");
    const question = this.#panel?.question ?? "";
    const wasOpen = this.#dialog?.open;
    const { bundle, endpoint } = openOptions(this);
    const site = endpoint ?? bundle?.[0] ?? runtime.folder();
    this.#choices = new Note("sessionStorage", `quoth-filters ${site} ${this.#name}`);
    this.#recent = new Recent(site);
    this.#panel = new Panel({
      say: this.#say,
      search: () => this.#search(),
      recent: () => this.#recentQuestions,
      suggestions: () => texts(jsonAttribute(this, "suggestions")),
      emit: (type, detail) => this.#emit(type, detail),
      follow: (result, event) => this.#follow(result, event),
      close: isInline ? undefined : () => this.close(),
    });
    this.#dialog = isInline ? undefined : this.#buildDialog();
    this.#root.replaceChildren(...(this.#dialog ? [this.#opener, this.#dialog] : [this.#panel.root]), this.#probe);
    this.#panel.question = question;
    this.#refresh();
    if (wasOpen) this.show();
  }

  #buildDialog(): HTMLDialogElement {
    const dialog = element("dialog", "dialog", {}, this.#panel.root);
    // The panel fills the dialog, so only the backdrop has the dialog as its target.
    dialog.addEventListener("mousedown", (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    });
    dialog.addEventListener("close", () => dialog.open || this.#panel.settle());
    return dialog;
  }

  #refresh(): void {
    this.#followPage();
    const { name, strings } = this.#translation;
    this.#strings = Object.assign({}, strings, jsonAttribute(this, "strings"));
    this.#shortcuts = new Shortcuts(this.getAttribute("shortcut"));
    const caps = this.#shortcuts.caps.map((cap) => element("kbd", "key", {}, cap));
    const keys = element("span", "keys", { "aria-hidden": "true" }, ...caps);
    this.#opener.replaceChildren(icon("search"), element("span", "", {}, this.#say("button")), keys);
    this.#dialog?.setAttribute("aria-label", this.#say("button"));
    for (const part of this.#root.children) part.classList.toggle("right-to-left", name === "ar" && !!strings);
    this.#panel.refresh();
  }

  /** Takes on the page's colours and language. */
  #followPage(): void {
    const scheme = pageScheme(this, this.#probe);
    for (const part of [this.#opener, this.#dialog ?? this.#panel.root]) part.style.colorScheme = scheme;
    // On a page that shows no preference, the dialog follows the system's.
    this.#dialog?.classList.toggle("system-scheme", getComputedStyle(this).colorScheme === "normal");

    const name = translationFor(languageOf(this));
    if (name === this.#translation.name) return;
    const translation: { name?: string; strings?: unknown } = { name };
    this.#translation = translation;
    Promise.resolve(name && runtime.translation(name, openOptions(this).bundle))
      .catch((error) => void this.#emit("quoth-error", { error }))
      .then((strings) => {
        translation.strings = strings;
        this.#refresh();
      });
  }

  get #recentQuestions(): Recent | undefined {
    return this.getAttribute("recent") === "off" ? undefined : this.#recent;
  }

  async #search(): Promise<Search> {
    const [docs, replies] = await Promise.all([runtime.docs(openOptions(this)), runtime.replies()]);
    if (!this.#root.adoptedStyleSheets.includes(replies.sheet)) this.#root.adoptedStyleSheets.push(replies.sheet);
    return new replies.Search(docs, () => this.#strings, {
      version: this.getAttribute("version"),
      language: this.getAttribute("language"),
      pageLanguage: languageOf(this),
      presets: jsonAttribute(this, "filters"),
      choices: this.#choices,
    });
  }

  #follow(result: api.Result, event: MouseEvent): void {
    if (event.button > 1) return;
    const url = new URL(result.url.replace(/#?:~:.*/, ""), document.baseURI).href;
    const { question } = this.#panel;
    this.#panel.settle();
    this.#recentQuestions?.add(question.trim());
    if (result.kind !== "page") expectLanding(url, result);
    const opensElsewhere = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere) return;
    landSoon();
    rememberEntry(this.#name, url === location.href ? undefined : { question, choices: this.#choices.read() });
    this.#dialog?.close();
    if (!this.#emit("quoth-navigate", { url, result })) event.preventDefault();
  }

  #emit(type: string, detail: object): boolean {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }
}

/** Themes have a box for each width of screen. A dialog inside a hidden one would block the page unseen. */
function isHidden(box: HTMLElement): boolean {
  return box.checkVisibility?.() === false && getComputedStyle(box).display !== "contents";
}

function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
