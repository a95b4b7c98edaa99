// The npm package in a browser. A site's bundler moves this code away from any
// packed folder, so the engine is loaded from the bundle's own.

import { defineElement } from "./dialog/element";
import * as replies from "./dialog/replies";
import { createAPI } from "./page/client";

export { QuothError } from "./engine/errors";
export const { open, fivew } = createAPI({});

defineElement({ open, replies: async () => replies });
