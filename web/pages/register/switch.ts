// Whether the register is on, for a calculator's page to know without opening the database.
const key = "gynrisk.register";

/** A page inside a frame never has the register, whoever has framed it. */
export const mayHaveRegister = top === self && isSecureContext;

export function isRegisterOn(): boolean {
  try {
    return mayHaveRegister && localStorage.getItem(key) !== null;
  } catch {
    // A browser that refuses storage has no register.
    return false;
  }
}

export const noteRegisterOn = (isOn: boolean) =>
  isOn ? localStorage.setItem(key, "on") : localStorage.removeItem(key);
