/** A file that an element's `src` names. Past 64 MB it is refused, without reading the rest. */
export async function fetchFile(address: string): Promise<Blob> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new Error(
      `${address} could not be fetched. It must be on this site, or allow other origins.`,
      { cause },
    );
  });
  if (!response.ok || !response.body)
    throw new Error(`${address} could not be fetched: the server answered ${response.status}.`);
  return readAtMost(response.body, 64, address);
}

export async function readAtMost(
  stream: ReadableStream<Uint8Array<ArrayBuffer>>,
  megabytes: number,
  name: string,
): Promise<Blob> {
  const reader = stream.getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0; size <= megabytes << 20;) {
    const { value } = await reader.read();
    if (!value) return new Blob(pieces);
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new RangeError(`${name} holds over ${megabytes} MB.`);
}
