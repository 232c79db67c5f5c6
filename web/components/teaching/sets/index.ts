export { GynCases } from "./gyn-cases.ts";
