const TAB = '[role="tab"], input[type="radio"]';

/** Opens the details elements and tabs that hide `target`, outermost first. */
export function reveal(target: Element): void {
  const ancestors: Element[] = [];
  for (let node: Element | null = target; node; node = node.parentElement) ancestors.unshift(node);
  for (const ancestor of ancestors) {
    if (ancestor instanceof HTMLDetailsElement) ancestor.open = true;
    if (!ancestor.hasAttribute("hidden") && getComputedStyle(ancestor).display !== "none") continue;
    // Clicking the tab lets the site keep its own state in step.
    const tab = tabFor(ancestor);
    if (tab) tab.click();
    else ancestor.removeAttribute("hidden");
  }
}

function tabFor(panel: Element): HTMLElement | undefined {
  const labelled = document.getElementById(panel.getAttribute("aria-labelledby") ?? "");
  if (labelled?.matches(TAB)) return labelled;
  const controlling = panel.id && document.querySelector<HTMLElement>(`[aria-controls~="${CSS.escape(panel.id)}"]`);
  if (controlling) return controlling;

  // Many themes tie the nth tab to the nth panel by position alone.
  const isPeer = (other: Element) => other.localName === panel.localName && other.classList[0] === panel.classList[0];
  const peers = [...(panel.parentElement?.children ?? [])].filter(isPeer);
  for (const group of [panel.parentElement, panel.parentElement?.parentElement]) {
    const tabs = [...(group?.querySelectorAll<HTMLElement>(TAB) ?? [])];
    const own = tabs.filter((tab) => !peers.some((peer) => peer.contains(tab)));
    if (own.length === peers.length && own.length > 1) return own[peers.indexOf(panel)];
  }
  return undefined;
}
