/**
 * Ties the case that shows to the page's address, so that Back, Reload and a copied link all work.
 * `show` is called now, and whenever the address changes by other means.
 */
export function followAddress(fragmentFor: (at: string) => string, show: () => void): void {
  addEventListener("gyn-cases-move", (event) => {
    const address = new URL(location.href);
    address.hash = fragmentFor(event.detail);
    history.pushState(null, "", address);
  });
  addEventListener("hashchange", ({ oldURL }) => {
    // "Skip to the content" must not lose the place.
    if (location.hash === "#main") history.replaceState(null, "", oldURL);
    else show();
  });
  show();
}
