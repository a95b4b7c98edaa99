import type { QuothOptions } from "./options";

/** The attributes of the element in the theme's header. box.css selects by the last. */
export function attributesOf({ attributes }: QuothOptions): Record<string, string> {
  return { shortcut: "mod+k /", ...attributes, "data-quoth-plugin": "" };
}
