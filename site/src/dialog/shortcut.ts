const isApple = /Mac|iPhone|iPad/.test(navigator.platform);

/** The keys that open the dialog, written as "mod+k /". `mod` is Ctrl or Cmd; "none" turns them off. */
export class Shortcuts {
  readonly #chords: string[][];

  constructor(attribute: string | null) {
    const written = (attribute ?? "mod+k").toLowerCase().split(/\s+/);
    this.#chords = written.filter((chord) => chord && chord !== "none").map((chord) => chord.split("+"));
  }

  /** The caps to draw on the button. */
  get caps(): string[] {
    const names: Record<string, string> = { mod: isApple ? "⌘" : "Ctrl", meta: "⌘" };
    return (this.#chords[0] ?? []).map((key) => names[key] ?? key[0].toUpperCase() + key.slice(1));
  }

  matches(event: KeyboardEvent): boolean {
    // Autofill sends key events that have no key.
    const key = event.key?.toLowerCase();
    return this.#chords.some((chord) => {
      const has = (name: string) => chord.includes(name);
      const command = has("mod")
        ? event.ctrlKey !== event.metaKey
        : event.ctrlKey === has("ctrl") && event.metaKey === has("meta");
      // Many layouts need Shift for punctuation such as "/".
      const shift = event.shiftKey === has("shift") || /^\W$/.test(key);
      return key === chord.at(-1) && command && shift && event.altKey === has("alt");
    });
  }
}

const TAKES_NO_TEXT = /^(radio|checkbox|button|submit|reset|range|color|file|image)$/;

/** Reports whether the key went to a control that the reader can type into. */
export function isInField(event: Event): boolean {
  const target = event.composedPath()[0];
  if (target instanceof HTMLInputElement) return !TAKES_NO_TEXT.test(target.type);
  return target instanceof HTMLElement && (target.isContentEditable || target.matches("textarea, select"));
}

/** Safari ends a composition before the key that confirms it, which then has the code 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}
