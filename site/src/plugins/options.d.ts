export interface QuothOptions {
  /** More arguments for `quoth pack`, such as `["--exclude", "blog/**"]`. */
  flags?: string[];
  /** Attributes for `<quoth-ask>`, such as `{ shortcut: "mod+k" }`. */
  attributes?: Record<string, string>;
}
