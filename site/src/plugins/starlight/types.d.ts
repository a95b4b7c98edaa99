import type { QuothOptions } from "../options.js";

export type { QuothOptions };

/** The Starlight plugin. List it as `plugins: [quoth()]` in Starlight's options. */
export default function quoth(options?: QuothOptions): { name: string; hooks: { "config:setup"(): void } };
