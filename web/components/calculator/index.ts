export { GynRisk } from "./gyn-risk.ts";
