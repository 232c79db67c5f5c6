// A calculator's page. The register is the page's and not the element's, so that an embedded
// calculator has no way to it.
import { GynRisk } from "../../components/calculator/gyn-risk.ts";
import { isRegisterOn } from "../register/switch.ts";

const calculator = document.querySelector("gyn-risk");
if (calculator instanceof GynRisk && isRegisterOn()) {
  void import("../register/add-button.ts").then(({ addButtonTo }) => addButtonTo(calculator));
}
