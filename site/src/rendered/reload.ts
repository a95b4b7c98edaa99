// reload.js: `quoth serve` adds it to every page, to reload the page once the docs have changed.
// It asks at intervals, since a stream for each tab would use up the browser's six connections.

const INTERVAL_MS = 1000;
const { src, dataset } = document.currentScript as HTMLScriptElement;

async function check(): Promise<void> {
  if (document.hidden) return;
  // The server may be restarting.
  const response = await fetch(new URL("version.txt", src), { cache: "no-store" }).catch(() => undefined);
  if (!response?.ok || (await response.text()) === dataset.version) return;
  clearInterval(timer);
  location.reload();
}

const timer = setInterval(check, INTERVAL_MS);
document.addEventListener("visibilitychange", check);
