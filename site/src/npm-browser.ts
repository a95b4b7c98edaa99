// The npm package in a browser. A site's bundler moves this code away from any
// packed folder, so the engine is loaded from the bundle's own.

import type * as api from "./api";
import { defineElement } from "./dialog/element";
import { openInPage } from "./page/client";

export const open: typeof api.open = (options) => openInPage({}, options);

defineElement(open);
