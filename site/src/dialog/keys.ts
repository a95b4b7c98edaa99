// Moves through the results by keyboard. Arrows move the focus itself, so that screen readers follow it.

const STOPS = "a[href], .question, .show-more, .retry";

/** Handles an arrow, or sends a typed letter back to the box. */
export function moveFocus(event: KeyboardEvent, input: HTMLElement, results: HTMLElement): void {
  const target = event.composedPath()[0] as HTMLElement;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (target.localName === "select") return;
  if (step) {
    event.preventDefault();
    const stops = [input, ...results.querySelectorAll<HTMLElement>(STOPS)];
    // A control that is not a stop, such as Copy, lies between two that are.
    const next = stops.findIndex((stop) => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING);
    const previous = stops.findLast((stop) => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_PRECEDING);
    (step > 0 ? (stops[next] ?? input) : (previous ?? stops.at(-1)))?.focus();
  } else if (isEditing(event) && !(event.key === " " && target.matches("button, summary"))) {
    input.focus();
  }
}

function isEditing({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return (key?.length === 1 || key === "Backspace") && !ctrlKey && !metaKey;
}
