// Themes turn dark by all manner of attributes and classes, so the page's colours are read, not its markup.

/** Calls `onChange` when the page may have changed its colours or its language. */
export function watchPage(onChange: () => void, signal: AbortSignal): void {
  const roots = [document.documentElement, document.body].filter(Boolean);
  const observer = new MutationObserver(onChange);
  for (const root of roots) {
    observer.observe(root, { attributes: true });
    root.addEventListener("transitionend", (event) => event.target === root && onChange(), { signal });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, { signal });
  addEventListener("load", onChange, { signal });
}

/**
 * The colour scheme that suits the page, or "" where the element's own should hold.
 * `probe` is any hidden element, whose colour is changed.
 */
export function pageScheme(host: HTMLElement, probe: HTMLElement): "dark" | "light" | "" {
  const [body, root] = [document.body ?? host, document.documentElement].map((node) => getComputedStyle(node));
  if (host.matches("[theme=light], [theme=dark]") || getComputedStyle(host).colorScheme !== body.colorScheme) return "";
  const isLight = (colour: string) => {
    // Mixing turns any notation into one that starts with the lightness.
    probe.style.color = `color-mix(in oklab, ${colour}, ${colour})`;
    const [lightness, , , opacity = 1] = (getComputedStyle(probe).color.match(/[-\d.][-\d.e]*/g) ?? []).map(Number);
    return opacity > 0.5 ? lightness > 0.6 : undefined;
  };
  const hasLightBackground = isLight(body.backgroundColor) ?? isLight(root.backgroundColor);
  if (hasLightBackground !== undefined) return hasLightBackground ? "light" : "dark";
  return isLight(body.color) ? "dark" : "";
}
