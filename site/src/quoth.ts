// quoth.js: the module that a page loads from a packed folder.

import { defineElement } from "./dialog/element";
import { messageOf, QuothError } from "./engine/errors";
import { createAPI } from "./page/client";

const home = new URL(".", import.meta.url).href;

export const { open, fivew } = createAPI({ home });
export { QuothError };

let failures = 0;

// A browser remembers that an import failed, so each new try needs a new address.
const replies = () =>
  import(home + REPLIES_FILE + (failures > 0 ? `?${failures}` : "")).catch((error) => {
    failures++;
    throw new QuothError("bundle", `${home + REPLIES_FILE} could not be loaded (${messageOf(error)})`);
  });

defineElement({ open, home, replies });
