interface Policy {
  createScriptURL(url: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy } | undefined;

let policy: Policy | undefined;

/** Lets Quoth load its own scripts on a page that requires Trusted Types. */
export function scriptURL(url: string): string {
  try {
    policy ??= trustedTypes?.createPolicy("quoth", { createScriptURL: (own) => own });
  } catch {
    // The browser has no Trusted Types, or the page lists other policies. A string may still be accepted.
  }
  return policy?.createScriptURL(url) ?? url;
}
