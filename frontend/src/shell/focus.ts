/** Keeps the keyboard's place when the focused control is removed or disabled. */

function ancestorsOf(element: Element): HTMLElement[] {
  const parent = element.parentElement;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Focus an element that is not a control, so that Tab goes on from there. */
function focusContainer(container: HTMLElement): void {
  if (!container.hasAttribute("tabindex")) {
    container.tabIndex = -1;
    container.addEventListener("blur", () => container.removeAttribute("tabindex"), { once: true });
  }
  container.focus({ preventScroll: true });
}

/**
 * Focus passes to the control's nearest ancestor that is left. Within an element marked `data-focus-scope`, it passes
 * to the first element marked `data-focus-fallback`, if there is one.
 */
export function keepFocus(): void {
  let last: { control: Element; ancestors: HTMLElement[] } | undefined;

  function recover() {
    if (!last || (last.control.isConnected && !last.control.matches(":disabled"))) return;
    const { control, ancestors } = last;
    last = undefined;
    const movedOn = document.activeElement !== document.body && document.activeElement !== control;
    if (movedOn || !document.hasFocus()) return;
    const container = ancestors.find((ancestor) => ancestor.isConnected && ancestor.getClientRects().length);
    const fallback = container?.closest("[data-focus-scope]")?.querySelector<HTMLElement>("[data-focus-fallback]");
    if (fallback) fallback.focus({ preventScroll: true });
    else if (container) focusContainer(container);
  }

  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) last = { control: target, ancestors: ancestorsOf(target) };
  });
  // Pressing elsewhere gives the focus up on purpose.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !last?.control.contains(target)) last = undefined;
  });
  new MutationObserver(recover).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}
