// quoth.js: the module that a page loads from a packed folder.

import { defineElement } from "./dialog/element";
import { createAPI } from "./page/client";

export const { open, fivew } = createAPI({ home: new URL(".", import.meta.url).href });

defineElement(open);
