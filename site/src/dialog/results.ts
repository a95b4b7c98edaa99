// Draws a reply: the answer card, then the other results.

import type { Reply, Result } from "../api";
import { button, type Child, element, icon } from "./dom";
import { why } from "./proof";
import { sentence } from "./sentence";
import type { Say } from "./strings";

export interface ResultActions {
  explain(): Promise<Reply>;
  follow(result: Result, event: MouseEvent): void;
}

export function results(say: Say, reply: Reply, actions: ResultActions): Child[] {
  const [best, ...others] = reply.results;
  if (!best) return [notice("notice", say("nothing"))];
  const list = (heading: string, listed: Result[]) => [
    element("h2", "heading", {}, heading),
    element("ol", "list", {}, ...listed.map((result) => element("li", "", {}, row(result, actions)))),
  ];
  if (!reply.answered) return [notice("notice", say("unanswered")), ...list(say("nearest"), reply.results)];
  return [
    element("h2", "heading", {}, say("answer")),
    card(say, best, actions),
    ...(others.length > 0 ? list(say("more"), others) : []),
  ];
}

export function notice(name: string, ...children: Child[]): HTMLElement {
  return element("div", name, {}, icon("alert"), element("div", "", {}, ...children));
}

function card(say: Say, result: Result, actions: ResultActions): HTMLElement {
  const { short, label, column, before, after, code, steps } = result;
  const introduces = Boolean(code || steps?.length);
  const main = link(
    "answer-link",
    result,
    actions,
    element("div", "source", {}, breadcrumb(result), icon("enter")),
    (label || column) && element("div", "label", {}, [label, column].filter(Boolean).join(" · ")),
    short && element("div", "short", {}, short),
    before && element("p", "context", {}, before),
    text(result),
    !introduces && after && element("p", "context", {}, after),
  );
  return element(
    "article",
    "answer",
    {},
    main,
    code && copyable(say, code, element("pre", "code", { tabindex: "0" }, code)),
    steps && stepList(say, steps),
    why(say, actions.explain),
  );
}

function row(result: Result, actions: ResultActions): HTMLElement {
  const { label, kind, code, steps } = result;
  const source = element("div", "source", {}, kind !== "label" && label && element("span", "label", {}, label));
  source.append(breadcrumb(result));
  // "To rename a column:" says nothing without the start of what it introduces.
  const introduced = code
    ? element("code", "preview", {}, code)
    : steps && element("p", "preview", {}, steps.join(" "));
  const body = element("div", "body", {}, text(result), introduced, source);
  return link("result", result, actions, icon("page"), body, icon("enter"));
}

function text(result: Result): HTMLElement {
  return element("p", "text", { "data-kind": result.kind }, ...sentence(result));
}

function breadcrumb({ title, page, headings }: Result): HTMLElement {
  const trail = [...new Set([title || page, ...(headings ?? [])])].join(" › ");
  return element("span", "breadcrumb", { title: trail }, trail);
}

function link(name: string, result: Result, actions: ResultActions, ...children: Child[]): HTMLAnchorElement {
  const anchor = element("a", name, { href: result.url }, ...children);
  // An endpoint is not ours to trust with a javascript: address.
  if (!["http:", "https:", location.protocol].includes(anchor.protocol)) anchor.removeAttribute("href");
  for (const type of ["click", "auxclick"] as const) {
    anchor.addEventListener(type, (event) => anchor.href && actions.follow(result, event));
  }
  return anchor;
}

function stepList(say: Say, steps: string[]): HTMLElement {
  const list = element("ol", "steps", {}, ...steps.map((step) => element("li", "", {}, step)));
  return copyable(say, steps.join("\n"), list);
}

function copyable(say: Say, source: string, content: HTMLElement): HTMLElement {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(source);
      control.textContent = say("copied");
    } catch {
      // Pages served over plain HTTP have no clipboard.
      getSelection()?.selectAllChildren(content);
      control.textContent = say("copyFailed");
    }
    setTimeout(() => control.replaceChildren(say("copy")), 2000);
  };
  const control = button("copy", copy, say("copy"));
  control.setAttribute("aria-live", "polite");
  return element("div", "introduced", {}, content, control);
}
