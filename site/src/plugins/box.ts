// What the search components of all generators do in the browser.

/**
 * Loads the dialog from the site's bundle, so that the two always match. Waiting
 * for the component means that the page is hydrated before a sentence is highlighted.
 */
export function loadDialog(base: string): void {
  if (customElements.get("quoth-ask")) return;
  const src = `${base.replace(/\/?$/, "/")}quoth/quoth.js`;
  document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
}

/** Offers `go` each result on this host. It returns false to leave one to the browser. Returns a function that stops this. */
export function followRouter(go: (address: string, url: URL) => boolean): () => void {
  const listener = (event: Event) => {
    const url = new URL((event as CustomEvent<{ url: string }>).detail.url);
    if (event.defaultPrevented || url.origin !== location.origin) return;
    if (go(url.href.slice(url.origin.length), url)) event.preventDefault();
  };
  // On the window, this comes after any listener of the site's own.
  addEventListener("quoth-navigate", listener);
  return () => removeEventListener("quoth-navigate", listener);
}
