// Puts the engine's instructions and their operands together again. Package site/internal/woven gives the format.

import { type Bytes, MAX_FILE_SIZE } from "./bytes";

const LOOSE = 1;

export function joinWoven(file: Uint8Array): Bytes {
  /** Where each stream goes on. Until they are known, the first is the header. */
  const places = [0];
  const number = (stream = 0): number => {
    const byte = file[places[stream]++] ?? 0;
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * number(stream);
  };
  const take = (stream = 0) => {
    const size = number(stream);
    places[stream] += size;
    return file.subarray(places[stream] - size, places[stream]);
  };
  const list = <T>(item: () => T) => Array.from({ length: Math.min(number(), 256) }, item);

  const module = new Uint8Array(Math.min(number(), MAX_FILE_SIZE));
  const shapes = list(() => ({ stream: number(), fixed: take() }));
  for (const size of list(() => number())) places.push(places[places.length - 1] + size);
  let at = 0;
  for (const shape of file.subarray(places[0], places[1])) {
    if (at >= module.length) break; // a damaged file could ask for any amount of copying
    const { stream, fixed } = shapes[shape];
    for (let i = 0; i < fixed.length; i++) module[at++] = fixed[i];
    if (stream === LOOSE) {
      const rest = take(LOOSE);
      module.set(rest, at);
      at += rest.length;
    } else if (stream > LOOSE) {
      do module[at] = file[places[stream]++];
      while (module[at++] >= 0x80);
    }
  }
  return module;
}
