// quoth.js: the module that a page loads from a packed folder.

import type * as api from "./api";
import { defineElement } from "./dialog/element";
import { openInPage } from "./page/client";

const home = new URL(".", import.meta.url).href;

export const open: typeof api.open = (options) => openInPage({ home }, options);

defineElement(open);
