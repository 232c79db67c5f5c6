// What an open calculator's page takes from the device: the register, and changes to the unit.
import type { GynRisk } from "../../components/calculator/gyn-risk.ts";
import { addButtonTo } from "../register/add-button.ts";
import { isRegisterOn } from "../register/switch.ts";
import { followUnit } from "./unit-changes.ts";

const calculator = document.querySelector("gyn-risk") as GynRisk;

export function offerRegister(): void {
  if (isRegisterOn() && !calculator.querySelector("[slot=actions]")) addButtonTo(calculator);
}

/** Call it whenever what the device stores may have changed. */
export function catchUp(): Promise<void> {
  offerRegister();
  return followUnit(calculator);
}
