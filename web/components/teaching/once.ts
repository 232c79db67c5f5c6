/** A click's handler that ignores the second of a double tap, which would land on what came next. */
export const once = (action: () => unknown) => (event: MouseEvent) => {
  if (event.detail < 2) action();
};
