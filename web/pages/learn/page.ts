// Learn is a case set like any teacher's.
import "../../components/teaching/sets/gyn-cases.ts";
import { followAddress } from "../../components/teaching/sets/history.ts";
import learn from "./learn.json?raw";

const player = document.querySelector("gyn-cases");
if (player) {
  player.set = learn;
  followAddress(String, () => (player.at = location.hash.slice(1)));
}
