// Blocks of code, and the button that copies them.

import type { Part } from "../../api";
import { button, type Child, element } from "../dom";
import type { Say } from "../strings";
import { commandsOf } from "./commands";

const COPIED_MS = 2000;

const sourceOf = (part: Part) => commandsOf(part.whole ?? part.text);

export function codeBlock(say: Say, part: Part, content: Child): HTMLElement {
  return copyable(say, sourceOf(part), element("pre", "code", { dir: "ltr" }, content));
}

/** The start of a listed result's code. Code that the result already shows needs only the button. */
export function codePreview(say: Say, part: Part, isShown = false): HTMLElement {
  return copyable(say, sourceOf(part), isShown ? undefined : element("code", "preview", { dir: "ltr" }, part.text));
}

export function copyable(say: Say, source: string, content?: HTMLElement): HTMLElement {
  const copy = async () => {
    // Pages served over plain HTTP have no clipboard object.
    const isCopied = await Promise.resolve(navigator.clipboard)
      .then((clipboard) => clipboard.writeText(source).then(() => true))
      .catch(() => copyByCommand(source));
    control.textContent = say(isCopied ? "copied" : "copyFailed");
    setTimeout(() => control.replaceChildren(say("copy")), COPIED_MS);
  };
  const control = button("copy", copy, say("copy"));
  control.setAttribute("aria-live", "polite");
  return element("div", content ? "introduced" : "bare", {}, content, control);
}

function copyByCommand(source: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", source);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}
