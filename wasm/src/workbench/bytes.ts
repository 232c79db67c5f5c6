export function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

export const bytesOf = (list: Float64Array) =>
  new Uint8Array(list.buffer, list.byteOffset, list.byteLength);
