// Builds elements. Text only ever becomes text nodes, so no document or
// question can add markup to the page.

export type Child = Node | string | false | undefined;

/** `name` is both the element's CSS class and its shadow part. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  setAttributes(node, name ? { class: name, part: name, ...attributes } : attributes);
  node.append(...present(children));
  return node;
}

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function button(name: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element("button", name, { type: "button" }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

function setAttributes(node: Element, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

const ICONS = {
  search: "M14 14l4.5 4.5M16 9A7 7 0 1 1 2 9a7 7 0 0 1 14 0z",
  close: "M5 5l10 10M15 5L5 15",
  enter: "M16 4v5a3 3 0 0 1-3 3H4m4-4l-4 4 4 4",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  alert: "M10 6v4.5M10 13.7v.1M18 10A8 8 0 1 1 2 10a8 8 0 0 1 16 0z",
  clock: "M10 5.5V10l3 2M18 10A8 8 0 1 1 2 10a8 8 0 0 1 16 0z",
};

export const icon = (name: keyof typeof ICONS): SVGElement => drawIcon(name, ICONS[name]);

export function drawIcon(name: string, outline: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = document.createElementNS(namespace, "path");
  setAttributes(svg, { class: `icon icon-${name}`, viewBox: "0 0 20 20", "aria-hidden": "true" });
  setAttributes(path, { d: outline });
  svg.append(path);
  return svg;
}

export function notice(name: string, ...children: Child[]): HTMLElement {
  return element("div", name, {}, icon("alert"), element("div", "", {}, ...children));
}

/** A sheet that is adopted, unlike a style element, passes any Content Security Policy. */
export function styleSheet(rules: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}
