import type { Session } from "../calculator/session.ts";

/** Copies the text and says so. False where there is no clipboard to write to, as without HTTPS. */
export async function copyText(session: Session, text: string, message: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  session.update({ text: message, copied: text });
  return true;
}
