// Where a result comes from: its link, its breadcrumb, and its version or language.

import type { Result } from "../../api";
import { type Child, element } from "../dom";
import { valueName } from "./filters";

export interface LinkActions {
  follow(result: Result, event: MouseEvent): void;
  foreign(result: Result): [name: string, value: string][];
}

export function link(name: string, result: Result, actions: LinkActions, ...children: Child[]): HTMLAnchorElement {
  const anchor = element("a", name, { href: result.url }, ...children);
  // An endpoint is not ours to trust with a javascript: address.
  if (!["http:", "https:", location.protocol].includes(anchor.protocol)) anchor.removeAttribute("href");
  for (const type of ["click", "auxclick"] as const) {
    anchor.addEventListener(type, (event) => anchor.href && actions.follow(result, event));
  }
  return anchor;
}

/** The page's title, then the headings above a result. */
export function trailOf({ title, page, headings }: Result): string[] {
  return [...new Set([title || page, ...headings])];
}

/** Where room is short, the outer headings give way to the last, which says most. */
export function breadcrumb(trail: string[]): Child {
  const outer = trail.slice(0, -1).join(" › ");
  const crumbs = [outer && element("span", "outer", {}, outer), outer && " › ", element("span", "", {}, trail.at(-1))];
  return trail.length > 0 && element("span", "breadcrumb", { title: trail.join(" › "), dir: "auto" }, ...crumbs);
}

export function badges(result: Result, actions: LinkActions): HTMLElement[] {
  return actions.foreign(result).map(([name, value]) => element("span", "badge", {}, valueName(name, value)));
}
