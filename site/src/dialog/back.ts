// Remembers the questions that led away from pages, for the Back button.
// history.state would be the natural place, but routers treat it as theirs.

import { Note } from "../page/note";
import type { Entry } from "./panel";

declare const navigation: { currentEntry?: { key: string } } | undefined;

/** Browsers keep about as many steps of history. */
const MAX_DEPARTURES = 50;

const departures = new Note<[place: string, entry: Entry][]>("sessionStorage", "quoth-questions");
let cameBack = false;

/** Names a box at this step of the history. Without the Navigation API, visits to one address are one step. */
function placeOf(box: string): string {
  const step = typeof navigation === "undefined" ? "" : navigation.currentEntry?.key;
  return `${box} ${step} ${location.href}`;
}

/** Calls `onBack` whenever the reader moves through the history. */
export function watchHistory(onBack: () => void): void {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  cameBack = load?.type === "back_forward";
  const arrive = () => {
    cameBack = true;
    onBack();
  };
  addEventListener("popstate", arrive);
  window.addEventListener("pageshow", (event) => event.persisted && arrive());
}

/** Keeps the entry that the reader leaves by. Without one, forgets what was kept here. */
export function rememberEntry(box: string, entry?: Entry): void {
  cameBack = false;
  const kept = (departures.read() ?? []).filter(([place]) => place !== placeOf(box));
  if (entry) kept.push([placeOf(box), entry]);
  departures.write(kept.length > 0 ? kept.slice(-MAX_DEPARTURES) : undefined);
}

/** The entry to restore, if the reader has come back to where it was made. */
export function entryToRestore(box: string): Entry | undefined {
  return cameBack ? departures.read()?.find(([place]) => place === placeOf(box))?.[1] : undefined;
}
