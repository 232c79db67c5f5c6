type Bytes = Uint8Array<ArrayBuffer>;

/** Reads a stream in pieces of any length. It calls `damaged` if the stream fails or ends early. */
export class ByteReader {
  readonly #reader: ReadableStreamDefaultReader<Bytes>;
  readonly #damaged: () => never;
  #left: Bytes = new Uint8Array();

  constructor(stream: ReadableStream<Bytes>, damaged: () => never) {
    this.#reader = stream.getReader();
    this.#damaged = damaged;
  }

  /** The next bytes, at most `most` of them; nothing at the end. */
  async next(most = Infinity): Promise<Bytes | undefined> {
    const part =
      this.#left.length > 0 ? this.#left : (await this.#reader.read().catch(this.#damaged)).value;
    this.#left = part?.subarray(most) ?? this.#left;
    return part?.subarray(0, most);
  }

  async fill(bytes: Bytes): Promise<Bytes> {
    for (let at = 0; at < bytes.length;) {
      const part = (await this.next(bytes.length - at)) ?? this.#damaged();
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  }

  async skip(count: number): Promise<void> {
    for (let left = count; left > 0;) left -= ((await this.next(left)) ?? this.#damaged()).length;
  }

  /** The next line of UTF-8, without its end. It may have up to `most` bytes. */
  async line(most: number): Promise<string> {
    const decoder = new TextDecoder();
    for (let text = ""; text.length <= most;) {
      const part = (await this.next()) ?? this.#damaged();
      const end = part.indexOf(10);
      text += decoder.decode(end < 0 ? part : part.subarray(0, end), { stream: end < 0 });
      if (end < 0) continue;
      this.#left = part.subarray(end + 1);
      return text.replace(/\r$/, "");
    }
    return this.#damaged();
  }

  /** What has not been read yet, as a stream. */
  rest(): ReadableStream<Bytes> {
    return new ReadableStream({
      pull: async (controller) => {
        const part = await this.next();
        if (part) controller.enqueue(part);
        else controller.close();
      },
      cancel: () => this.close(),
    });
  }

  /** A reader of the rest, which unpacks it if it is gzipped. */
  async unpacking(): Promise<ByteReader> {
    this.#left = (await this.next()) ?? this.#damaged();
    if (this.#left[0] !== 0x1f) return this;
    return new ByteReader(this.rest().pipeThrough(new DecompressionStream("gzip")), this.#damaged);
  }

  /** Reads to the end of the stream, because the checksums of gzip and zip come last. */
  async finish(): Promise<void> {
    while (await this.next());
  }

  close(): Promise<void> {
    return this.#reader.cancel().catch(() => undefined);
  }
}
