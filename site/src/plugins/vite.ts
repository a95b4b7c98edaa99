// What VitePress and Starlight both need of Vite.

import { attributesOf } from "./attributes";
import type { QuothOptions } from "./options";

const MODULE = "virtual:quoth";

/** Hands the options to the search component. */
export function vitePlugin(options: QuothOptions) {
  return {
    name: "quoth",
    resolveId: (id: string) => (id === MODULE ? `\0${MODULE}` : undefined),
    load: (id: string) =>
      id === `\0${MODULE}` ? `export default ${JSON.stringify(attributesOf(options))}` : undefined,
  };
}
