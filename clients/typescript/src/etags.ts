/** The latest bodies that came with an ETag. */

const MAX_BYTES = 8 * 1024 * 1024;
const ENTRY_BYTES = 1024;

interface Tagged {
  tag: string;
  body: Blob;
}

export class TaggedBodies {
  readonly #byPath = new Map<string, Tagged>();
  #bytes = 0;

  get(path: string): Tagged | undefined {
    return this.#byPath.get(path);
  }

  keep(path: string, tagged: Tagged): void {
    this.#drop(path);
    this.#byPath.set(path, tagged);
    this.#bytes += ENTRY_BYTES + tagged.body.size;
    for (const oldest of this.#byPath.keys()) {
      if (this.#bytes <= MAX_BYTES) break;
      this.#drop(oldest);
    }
  }

  #drop(path: string): void {
    const tagged = this.#byPath.get(path);
    if (tagged) this.#bytes -= ENTRY_BYTES + tagged.body.size;
    this.#byPath.delete(path);
  }
}
