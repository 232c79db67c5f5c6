export const idleMinutes = 5;

/** Calls `act` once nobody has touched the page for that long. A sleeping device's time counts. */
export function whenIdle(act: () => void): void {
  let last = Date.now();
  const check = () => {
    if (Date.now() - last < 60_000 * idleMinutes) return;
    last = Date.now();
    act();
  };
  const touch = () => {
    check();
    last = Date.now();
  };
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, touch, { capture: true, passive: true });
  document.addEventListener("visibilitychange", check);
  setInterval(check, 5000);
}
