// The dialog's words. English is built in; the other files of strings/ are fetched for pages in their language.

import type { frameStrings } from "./frame-strings";
import type all from "./strings/en.json";

export type StringName = keyof typeof all;
export type Strings = Partial<Record<StringName, unknown>>;

/** Returns a string with its {placeholders} filled in. */
export type Say<Name extends StringName = StringName> = (
  name: Name,
  values?: Record<string, string | number>,
) => string;

export type FrameSay = Say<keyof typeof frameStrings>;

/** Names the translation for a language tag, if one is shipped. */
export function translationFor(tag: string): string | undefined {
  const isTraditional = /^zh[-_](hant|tw|hk|mo)/.test(tag);
  return TRANSLATIONS.find((name) => name === (isTraditional ? "zh-hant" : tag.split(/[-_]/)[0]));
}

export function translator<Name extends StringName>(
  english: Record<Name, string>,
  replacements: () => Strings,
): Say<Name> {
  return (name, values = {}) =>
    String(replacements()[name] ?? english[name]).replace(/\{(\w+)\}/g, (whole, key) => String(values[key] ?? whole));
}
