// Everything is encrypted in the age format (X25519, ChaCha20-Poly1305 and scrypt), by its author's library.
import { Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from "age-encryption";

/** scrypt's N is 2 to this power, which takes 128 MB: as much as an older iPad's tab can spare. */
const workFactor = 17;

/** For work that draws a random key. WebKit on Linux refuses the one in 256 that begins with 0. */
async function withUsableKey<T>(work: () => Promise<T>, tries = 4): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (tries === 1 || (error as Error).name !== "DataError") throw error;
    return withUsableKey(work, tries - 1);
  }
}

/** A private key and its public key. */
export const newKeys = () =>
  withUsableKey(async () => {
    const identity = await generateX25519Identity();
    return { identity, recipient: await identityToRecipient(identity) };
  });

export function sealFor(recipient: string, content: unknown): Promise<Uint8Array> {
  const encrypter = new Encrypter();
  encrypter.addRecipient(recipient);
  return withUsableKey(() => encrypter.encrypt(JSON.stringify(content)));
}

export async function unsealWith(identity: string, bytes: Uint8Array): Promise<unknown> {
  const decrypter = new Decrypter();
  decrypter.addIdentity(identity);
  return JSON.parse(await decrypter.decrypt(bytes, "text"));
}

/** Keyboards differ in how they compose an accented letter. */
const asTyped = (passphrase: string) => passphrase.normalize("NFC");

/** scrypt holds the page still, so first let it show that it is busy. */
const afterPaint = () => new Promise((painted) => setTimeout(painted, 30));

export async function lockWith(passphrase: string, text: string): Promise<Uint8Array> {
  const encrypter = new Encrypter();
  encrypter.setPassphrase(asTyped(passphrase));
  encrypter.setScryptWorkFactor(workFactor);
  await afterPaint();
  return encrypter.encrypt(text);
}

/** Nothing if the passphrase does not open it. Throws if the bytes are damaged. */
export async function unlockWith(
  passphrase: string,
  bytes: Uint8Array,
): Promise<string | undefined> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(asTyped(passphrase));
  await afterPaint();
  try {
    return await decrypter.decrypt(bytes, "text");
  } catch (error) {
    // The library has no code for this error.
    if (String(error).includes("no identity matched")) return undefined;
    throw error;
  }
}
