// <quoth-ask>: a button with a dialog, or an inline question box.

import type * as api from "../api";
import { lazy } from "../engine/lazy";
import { expectLanding, landSoon } from "../page/landing";
import { scriptURL } from "../page/trusted";
import { entryToRestore, forgetEntry, rememberEntry, watchHistory } from "./back";
import { button, element, icon } from "./dom";
import { Panel } from "./panel";
import resultStyles from "./results.css";
import { isComposing, isInField, Shortcuts } from "./shortcut";
import { type Say, translator } from "./strings";
import styles from "./style.css";

const TAG = "quoth-ask";

// Engines outlive elements, so that a page swap does not load one again.
const engines = new Map<string, () => Promise<api.Docs>>();
const connected = new Set<QuothAsk>();
let openDocs: typeof api.open;

export function defineElement(open: typeof api.open): void {
  if (customElements.get(TAG)) return;
  openDocs = open;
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

class QuothAsk extends HTMLElement {
  static observedAttributes = ["inline", "bundle", "endpoint", "base", "shortcut", "strings"];

  readonly #root = this.attachShadow({ mode: "open" });
  #panel!: Panel;
  #shortcuts!: Shortcuts;
  #dialog?: HTMLDialogElement;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles + resultStyles);
    this.#root.adoptedStyleSheets = [sheet];
    for (const type of ["pointerenter", "focusin"]) this.addEventListener(type, () => this.#panel.warmUp());
  }

  connectedCallback(): void {
    connected.add(this);
    this.#build();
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
    this.#dialog?.close();
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (connected.has(this) && before !== after) this.#build();
  }

  /** Opens the dialog, or focuses the inline box, optionally with a question. */
  show(question?: string): void {
    if (question !== undefined) this.#panel.entry = { ...this.#panel.entry, question };
    if (this.#dialog && !this.#dialog.open) {
      // On a page that declares no colour scheme, the dialog follows the system's.
      this.#dialog.classList.toggle("system-scheme", getComputedStyle(this).colorScheme === "normal");
      this.#dialog.showModal();
    }
    this.#panel.warmUp();
    this.#panel.focus();
  }

  close(): void {
    if (!this.#dialog?.open) return;
    forgetEntry();
    this.#dialog.close();
  }

  /** Brings back the question that the reader left this page by. */
  restore(): void {
    const entry = entryToRestore(this.#name);
    if (!entry) return;
    this.#panel.entry = entry;
    if (this.#dialog) this.show();
  }

  /** Handles a key pressed anywhere in the page. Returns true if it was meant for this box. */
  takeKey(event: KeyboardEvent): boolean {
    const isInside = this.#dialog ? this.#dialog.open : event.composedPath().includes(this);
    const isCommand = event.type === "keydown" && !isComposing(event);
    const isShortcut = isCommand && this.#shortcuts.matches(event);
    if (!isInside && (!isShortcut || isInField(event))) return false;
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
    const say = translator(this.getAttribute("strings"));
    const isInline = this.hasAttribute("inline");
    const entry = this.#panel?.entry;
    const wasOpen = this.#dialog?.open;
    this.#shortcuts = new Shortcuts(this.getAttribute("shortcut"));
    this.#panel = new Panel({
      say,
      docs: () => this.#docs(),
      emit: (type, detail) => this.#emit(type, detail),
      follow: (result, event) => this.#follow(result, event),
      close: isInline ? undefined : () => this.close(),
    });
    if (entry) this.#panel.entry = entry;
    this.#dialog = isInline ? undefined : this.#buildDialog(say);
    this.#root.replaceChildren(...(this.#dialog ? [this.#buildButton(say), this.#dialog] : [this.#panel.root]));
    if (wasOpen) this.show();
  }

  #buildButton(say: Say): HTMLElement {
    const caps = this.#shortcuts.caps.map((cap) => element("kbd", "key", {}, cap));
    const keys = element("span", "keys", { "aria-hidden": "true" }, ...caps);
    const opener = button("button", () => this.show(), icon("search"), element("span", "", {}, say("button")), keys);
    opener.setAttribute("aria-haspopup", "dialog");
    return opener;
  }

  #buildDialog(say: Say): HTMLDialogElement {
    const dialog = element("dialog", "dialog", { "aria-label": say("button") }, this.#panel.root);
    // The panel fills the dialog, so only the backdrop has the dialog as its target.
    dialog.addEventListener("mousedown", (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    });
    dialog.addEventListener("close", () => this.#panel.settle());
    return dialog;
  }

  async #docs(): Promise<api.Docs> {
    const absolute = (address?: string | null) => (address ? new URL(address, document.baseURI).href : undefined);
    const bundles = this.getAttribute("bundle")?.match(/\S+/g);
    const options = {
      bundle: bundles?.map((address) => absolute(address) as string),
      endpoint: absolute(this.getAttribute("endpoint")),
      base: absolute(this.getAttribute("base")),
    };
    const key = JSON.stringify(options);
    const docs = engines.get(key) ?? lazy(() => openDocs(options));
    engines.set(key, docs);
    return docs();
  }

  #follow(result: api.Result, event: MouseEvent): void {
    if (event.button > 1) return;
    const url = new URL(result.url.replace(/#?:~:.*/, ""), document.baseURI).href;
    this.#panel.settle();
    expectLanding(url, result);
    const opensElsewhere = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
    if (opensElsewhere) return;
    landSoon();
    if (url === location.href) forgetEntry();
    else rememberEntry(this.#name, this.#panel.entry);
    this.#dialog?.close();
    if (!this.#emit("quoth-navigate", { url, result })) event.preventDefault();
  }

  #emit(type: string, detail: object): boolean {
    return this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
  }
}

function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
