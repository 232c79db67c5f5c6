// On every page: leaving with unsaved work asks first. An element says that it has some by the
// attribute `unsaved`. Safari on an iPad ignores `beforeunload`, so the site's links ask too.
let agreed = false;
const hasUnsavedWork = () => !agreed && Boolean(document.querySelector("[unsaved]"));

addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
  agreed = false;
});

addEventListener("click", (event) => {
  const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const staysHere =
    !link ||
    link.download ||
    link.target ||
    event.ctrlKey ||
    event.metaKey ||
    (link.hash && link.pathname === location.pathname);
  if (staysHere || !hasUnsavedWork()) return;
  agreed = confirm("Leave this page? What you have entered here is not saved.");
  if (!agreed) event.preventDefault();
});
