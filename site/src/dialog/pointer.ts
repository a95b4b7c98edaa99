/** A pointer that has rested this long is no longer on its way to a link. */
const REST_MS = 400;

/** Returns a function that waits until no pointer moves over a list, which may then change without a link jumping away. */
export function watchPointer(list: HTMLElement): () => Promise<void> {
  let restsAt = 0;
  for (const type of ["pointermove", "pointerdown"]) {
    list.addEventListener(type, () => {
      restsAt = performance.now() + REST_MS;
    });
  }
  return async () => {
    while (performance.now() < restsAt) await new Promise((done) => setTimeout(done, restsAt - performance.now()));
  };
}
