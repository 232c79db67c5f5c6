/** The longest time that the worker runs without yielding, in milliseconds. */
const longestStretch = 200;

/**
 * Gives a function to await in a stream's callbacks, which lets the worker's other tasks run now and
 * then. Chromium stops a cancelled worker by force if it does not yield within two seconds, and
 * inside a stream that crashes the whole tab.
 */
export function pauses(): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last < longestStretch) return;
    await new Promise((resolve) => setTimeout(resolve));
    last = performance.now();
  };
}
