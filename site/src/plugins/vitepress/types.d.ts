import type { QuothOptions } from "../options.js";

export type { QuothOptions };

/** Adds Quoth to a VitePress configuration. */
export function withQuoth<Config extends object>(config: Config, options?: QuothOptions): Config;
