// The first tap of a double tap often closes a dialog, removes a row or answers a question. The
// second must not act on whatever has moved under the finger, or start the same job again.

/** Taps further apart than this, in CSS pixels, are meant for two controls. */
const reach = 24;

let first: { control?: Element; label?: string; x: number; y: number } | undefined;

const controlOf = (event: Event) =>
  event
    .composedPath()
    .find(
      (node): node is Element =>
        node instanceof Element && node.matches("button, label, summary, a[href]"),
    );

/** Lit reuses a removed row's elements for the next row, so the words count too. */
const labelOf = (control?: Element) => control?.ariaLabel ?? control?.textContent;

function guard(event: MouseEvent): void {
  const { detail, clientX: x, clientY: y } = event;
  const control = controlOf(event);
  if (detail === 0) return;
  if (detail === 1 || !first || Math.hypot(x - first.x, y - first.y) > reach) {
    first = { control, label: labelOf(control), x, y };
    return;
  }
  const isSame = control === first.control && labelOf(control) === first.label;
  if (!control || (isSame && !control.closest("[data-once]"))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", guard, { capture: true });
