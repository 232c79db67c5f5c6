// A calculator's page. The register is the page's and not the element's, so that an embedded
// calculator has no way to it.
import "../../components/calculator/gyn-risk.ts";
import { isRegisterOn } from "../register/switch.ts";

const device = () => import("./device.ts");
const catchUp = () => device().then((part) => part.catchUp());

if (isRegisterOn()) void device().then((part) => part.offerRegister());
onstorage = catchUp;
// Back can bring the page out of the browser's memory, where it heard of no change.
onpageshow = ({ persisted }) => persisted && catchUp();
