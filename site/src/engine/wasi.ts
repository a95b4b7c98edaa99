// The little of WASI that Go's runtime needs to start.

const SUCCESS = 0;
const NOT_SUPPORTED = 52;

// Package wasm explains why the collector is off.
const ENVIRONMENT = ["GOGC=off"];

export function instantiate(module: WebAssembly.Module): WebAssembly.Exports {
  const buffer = () => (exports.memory as WebAssembly.Memory).buffer;
  const write = (address: number, value: number) => {
    new DataView(buffer()).setUint32(address, value, true);
    return SUCCESS;
  };
  // An edge worker's clock stands still and its random values throw during
  // start-up. The engine needs neither, so time is a counter and chance is nil.
  let nanoseconds = 0n;

  const calls: Record<string, (...args: number[]) => number> = {
    args_sizes_get: (count, size) => write(count, 0) | write(size, 0),
    environ_sizes_get: (count, size) =>
      write(count, ENVIRONMENT.length) | write(size, ENVIRONMENT.join("\0").length + 1),
    environ_get(pointers, address) {
      let next = address;
      for (const [index, variable] of ENVIRONMENT.entries()) {
        write(pointers + 4 * index, next);
        next += new TextEncoder().encodeInto(`${variable}\0`, new Uint8Array(buffer(), next)).written;
      }
      return SUCCESS;
    },
    clock_time_get(_clock, _precision, result) {
      nanoseconds += 1000n;
      new DataView(buffer()).setBigUint64(result, nanoseconds, true);
      return SUCCESS;
    },
    random_get: () => SUCCESS,
    sched_yield: () => SUCCESS,
    poll_oneoff(_subscriptions, _events, _count, ready) {
      nanoseconds += 1_000_000n;
      return write(ready, 0);
    },
    // Go opens no files once it hears that there is no folder to open them in.
    fd_prestat_get: () => 8,
    proc_exit(status) {
      throw new Error(`exit status ${status}`);
    },
  };

  const imports = WebAssembly.Module.imports(module).map(({ name }) => [name, calls[name] ?? (() => NOT_SUPPORTED)]);
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: Object.fromEntries(imports) });
  (exports._initialize as () => void)();
  return exports;
}
