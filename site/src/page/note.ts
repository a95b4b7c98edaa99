/** A value left for the next page. Where storage is forbidden, it lasts as long as this page. */
export class Note<T> {
  #value?: T;

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly key: string,
  ) {}

  read(): T | undefined {
    try {
      return JSON.parse(window[this.area].getItem(this.key) ?? "null") ?? this.#value;
    } catch {
      return this.#value;
    }
  }

  write(value: T | undefined): void {
    this.#value = undefined;
    try {
      if (value === undefined) window[this.area].removeItem(this.key);
      else window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      this.#value = value;
    }
  }
}
