// Remembers the question that led away from a page, for the Back button.
// history.state would be the natural place, but routers treat it as theirs.

import { Note } from "../page/note";
import type { Entry } from "./panel";

interface Departure extends Entry {
  from: string;
  /** Tells apart the question boxes of one page. */
  box: string;
}

const departure = new Note<Departure>("sessionStorage", "quoth-question");
let cameBack = false;

/** Calls `onBack` whenever the reader moves through the history. */
export function watchHistory(onBack: () => void): void {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  cameBack = navigation?.type === "back_forward";
  const arrive = () => {
    cameBack = true;
    onBack();
  };
  addEventListener("popstate", arrive);
  window.addEventListener("pageshow", (event) => event.persisted && arrive());
}

export function rememberEntry(box: string, entry: Entry): void {
  cameBack = false;
  departure.write({ ...entry, box, from: location.href });
}

export function forgetEntry(): void {
  departure.write(undefined);
}

/** The entry to restore, if the reader has come back to where it was made. */
export function entryToRestore(box: string): Entry | undefined {
  const saved = cameBack ? departure.read() : undefined;
  return saved?.from === location.href && saved.box === box ? saved : undefined;
}
