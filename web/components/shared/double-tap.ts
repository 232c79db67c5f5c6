// The first tap of a double tap often closes a dialog, removes a row or answers a question. The
// second must not act on whatever has moved under the finger. A control that stays in place takes
// both taps, as Undo should, unless it has the attribute `data-once`.

/** Taps further apart than this, in CSS pixels, are meant for two controls. */
const reach = 24;

let first: { control: Element; label: string; x: number; y: number } | undefined;

const controlOf = (event: Event) =>
  event
    .composedPath()
    .find(
      (node): node is Element =>
        node instanceof Element && node.matches("button, label, summary, a[href]"),
    );

/** Lit reuses a removed row's elements for the next row, so the words count too. */
const labelOf = (control: Element) => control.ariaLabel ?? control.textContent;

function isStray(event: MouseEvent): boolean {
  const { detail, clientX, clientY } = event;
  if (detail < 2 || !first || Math.hypot(clientX - first.x, clientY - first.y) > reach)
    return false;
  const control = controlOf(event);
  return (
    control !== first.control ||
    labelOf(control) !== first.label ||
    control.hasAttribute("data-once")
  );
}

function onClick(event: MouseEvent): void {
  if (isStray(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail > 0) {
    const control = controlOf(event);
    first = control && { control, label: labelOf(control), x: event.clientX, y: event.clientY };
  }
}

addEventListener("click", onClick, { capture: true });
// A stray press would take the focus from the field that the first tap gave it to.
addEventListener("mousedown", (event) => isStray(event) && event.preventDefault(), {
  capture: true,
});
