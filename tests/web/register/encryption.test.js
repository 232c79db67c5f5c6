import { afterEach, expect, test, vi } from "vitest";
import { newKeys, sealFor, unsealWith } from "../../../web/pages/register/encryption.ts";

afterEach(() => vi.restoreAllMocks());

const refusal = new DOMException("The key is refused", "DataError");

test("a case is kept though the browser refuses a random key, as WebKit on Linux does", async () => {
  const importKey = vi.spyOn(crypto.subtle, "importKey").mockRejectedValueOnce(refusal);
  const { identity, recipient } = await newKeys();
  importKey.mockRejectedValueOnce(refusal);
  expect(await unsealWith(identity, await sealFor(recipient, { age: 55 }))).toEqual({ age: 55 });
});

test("a browser that refuses every key gives its error", async () => {
  vi.spyOn(crypto.subtle, "importKey").mockRejectedValue(refusal);
  await expect(newKeys()).rejects.toThrow("The key is refused");
});
