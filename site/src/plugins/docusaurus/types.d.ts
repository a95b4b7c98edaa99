import type { QuothOptions } from "../options.js";

export type { QuothOptions };

/** The Docusaurus plugin. List it as `plugins: ["quoth/docusaurus"]`. */
export default function quoth(context: unknown, options?: QuothOptions): { name: string };
