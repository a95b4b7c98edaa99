// The menus under the box.

import { element } from "../dom";
import type { Say } from "../strings";
import { isEdition, type Scope } from "./scope";

/** A language is shown by its own name for itself. */
export function valueName(name: string, value: string): string {
  try {
    return (name === "language" && new Intl.DisplayNames([value, "en"], { type: "language" }).of(value)) || value;
  } catch {
    return value;
  }
}

/** Fills `bar` with a menu for each filter. Menus that are already right stay, since one may be open. */
export function drawFilters(bar: HTMLElement, say: Say, scope: Scope, onChange: () => void): void {
  const menus = scope.menus.map((name) => {
    const title = isEdition(name) ? say(name) : name;
    const values = scope.info.filters[name].toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
    if (name === "version") values.reverse();
    const options = values.map((value) => {
      const count = scope.info.counts?.[name]?.[value];
      return element("option", "", { value }, `${title}: ${valueName(name, value)}`, count ? ` (${count})` : "");
    });
    const any = element("option", "", { value: "" }, say("anyValue", { name: title }));
    const menu = element("select", "filter", { "aria-label": title }, any, ...options);
    menu.addEventListener("change", () => {
      scope.choose(name, menu.value);
      onChange();
    });
    menu.value = scope.valuesOf(name)[0] ?? "";
    return menu;
  });
  const describe = (drawn: HTMLSelectElement[]) => drawn.map((menu) => menu.value + menu.textContent).join();
  if (describe(menus) !== describe([...bar.querySelectorAll("select")])) bar.replaceChildren(...menus);
}
