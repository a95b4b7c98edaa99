// Lands a followed link on its sentence. The link's text fragment does this on
// any page, but browsers hide the fragment from scripts, ignore it after a
// client-side route change and do not open tabs for it. So the sentence is also
// left in storage, where this script finds it on the next page.

import { pageKey, unescaped } from "../engine/links";
import { locate } from "./locate";
import { Note } from "./note";
import { reveal } from "./reveal";

interface Landing {
  url: string;
  text: string;
  prefix?: string;
  expires: number;
}

const PATIENCE_MS = 15_000;
const FIRST_POLL_MS = 40;
/** Routers often reset the scroll position just after they draw a page. */
const RESCROLL_MS = [50, 250];

const STYLES = `
::highlight(quoth){background:var(--quoth-landing,#ffe58a);color:var(--quoth-landing-text,#1c1e21)}
::target-text{background:none;color:currentColor}`;

// Not sessionStorage, which a link opened in a new tab would not see.
const pending = new Note<Landing>("localStorage", "quoth-landing");
let sheet: CSSStyleSheet | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function expectLanding(url: string, result: { url: string; text: string }): void {
  const prefix = decodeURIComponent(/:~:text=([^,]*)-,/.exec(result.url)?.[1] ?? "");
  pending.write({ url, text: result.text, prefix, expires: Date.now() + PATIENCE_MS });
}

/** Highlights the awaited sentence once its page is there. */
export function landSoon(delay = FIRST_POLL_MS): void {
  clearTimeout(timer);
  timer = setTimeout(land, delay, delay);
}

function land(lastDelay: number): void {
  const landing = pending.read();
  if (!landing) return;
  if (Date.now() > landing.expires) {
    pending.write(undefined);
    return;
  }
  const hasArrived = document.readyState !== "loading" && pageKey(location.href) === pageKey(landing.url);
  const range = hasArrived && locate(landing.text, anchorOf(landing.url), landing.prefix);
  if (range) {
    pending.write(undefined);
    show(range);
  } else {
    // Searching a long page takes a while, so the search is repeated less and less often.
    landSoon(lastDelay * 1.2 + FIRST_POLL_MS);
  }
}

function anchorOf(url: string): Element | null {
  const id = unescaped(new URL(url).hash.slice(1));
  return document.getElementById(id) ?? document.getElementsByName(id)[0] ?? null;
}

function show(range: Range): void {
  const target = range.startContainer.parentElement as HTMLElement;
  reveal(target);
  if (CSS.highlights) {
    sheet ??= new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    CSS.highlights.set("quoth", new Highlight(range));
  }
  const scroll = () => {
    target.scrollIntoView({ block: "center", behavior: "instant" });
    // In a paragraph taller than the window, the middle is not enough.
    const { top, bottom } = range.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollBy({ top: top - innerHeight / 3, behavior: "instant" });
    showStart(range);
  };
  scroll();
  for (const delay of RESCROLL_MS) setTimeout(scroll, delay);
}

const MARGIN = 16;

/** In a block wider than the screen, brings the start of the sentence into view. */
function showStart(range: Range): void {
  const line = () => range.getClientRects()[0] ?? range.getBoundingClientRect();
  const block = range.startContainer.parentElement as HTMLElement;
  const isRightToLeft = getComputedStyle(block).direction === "rtl";
  for (let box: Element | null = block; box && box !== document.documentElement; box = box.parentElement) {
    const [start, frame] = [line(), box.getBoundingClientRect()];
    if (start.left >= frame.left && start.right <= frame.right) continue;
    box.scrollBy({ left: isRightToLeft ? start.right - frame.right : start.left - frame.left, behavior: "instant" });
  }
  // Only scrollIntoView pans a phone's screen across a stretched page, and it takes an element.
  const { left, right, top, height, width: whole } = line();
  const width = Math.min(whole, (visualViewport?.width ?? innerWidth) - 2 * MARGIN);
  const marker = document.documentElement.appendChild(document.createElement("span"));
  marker.style.cssText = `position:absolute;left:0;top:0;width:${width}px;height:${height}px;scroll-margin:${MARGIN}px`;
  const origin = marker.getBoundingClientRect();
  marker.style.translate = `${(isRightToLeft ? right - width : left) - origin.left}px ${top - origin.top}px`;
  marker.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  marker.remove();
}
