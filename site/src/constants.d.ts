// site/build replaces these names with their values.
declare const ENGINE_FILE: string;
declare const MODELS_FILE: string;
declare const MISSING_MODELS: string;
declare const FIVEW_FILE: string;
declare const MAX_FIVEW_BYTES: number;
declare const WORKER_FILE: string;
declare const REPLIES_FILE: string;
/** The names of the translations, and their file with "*" for the name. */
declare const TRANSLATIONS: string[];
declare const TRANSLATION_FILE: string;
declare const MANIFEST_FILE: string;
declare const DEFAULT_LIMIT: number;
declare const MAX_LIMIT: number;
declare const MAX_QUESTION_LENGTH: number;

declare module "*.css" {
  const styles: string;
  export default styles;
}

// Wrangler compiles these imports.
declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}
declare module "*.bin" {
  const bytes: ArrayBuffer;
  export default bytes;
}
