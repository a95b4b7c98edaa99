// On a phone, a page that is wider than the screen stretches the viewport that CSS
// positions by, and may be zoomed out. Only scripts can learn what the reader sees.

const PHONE_WIDTH = 560;

/** Keeps the --screen-* variables of `target` on the visible part of the page, and tells whether that is small. */
export function followScreen(target: HTMLElement, signal: AbortSignal, onFit?: (isSmall: boolean) => void): void {
  const view = visualViewport;
  if (!view) return;
  const fit = () => {
    const { offsetLeft, offsetTop, width, height, scale } = view;
    const lengths = { left: offsetLeft, top: offsetTop, width: width * scale, height: height * scale };
    for (const [name, length] of Object.entries(lengths)) target.style.setProperty(`--screen-${name}`, `${length}px`);
    target.style.setProperty("--screen-zoom", String(1 / scale));
    onFit?.(lengths.width <= PHONE_WIDTH || scale < 0.95);
  };
  for (const type of ["resize", "scroll"]) view.addEventListener(type, fit, { signal });
  fit();
}

/** Makes an open dialog fill a small screen, until it closes or the reader pinches to zoom into it. */
export function fillSmallScreen(dialog: HTMLDialogElement): void {
  const following = new AbortController();
  const { signal } = following;
  followScreen(dialog, signal, (isSmall) => dialog.classList.toggle("full-screen", isSmall));
  dialog.addEventListener("close", () => dialog.open || following.abort(), { signal });
  dialog.addEventListener("touchstart", ({ touches }) => touches.length > 1 && following.abort(), {
    signal,
    passive: true,
  });
}
