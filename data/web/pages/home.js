// Fills in the figures that were not ready, and leaves the rest of the page as it is.
const PAUSE_MILLISECONDS = 700;
/** A client that is being collected for is never up to date, so each look waits longer. */
const PAUSE_GROWTH = 1.2;

/** @param {Document} fresh */
function takeFrom(fresh) {
  if (fresh.querySelectorAll(".client").length !== document.querySelectorAll(".client").length)
    return location.reload();
  for (const part of document.querySelectorAll("[data-live]")) {
    const newer = fresh.getElementById(part.id);
    if (newer && newer.outerHTML !== part.outerHTML) part.replaceWith(newer);
  }
}

for (let pause = PAUSE_MILLISECONDS; document.querySelector("[aria-busy]"); pause *= PAUSE_GROWTH) {
  await new Promise((resolve) => setTimeout(resolve, pause));
  const response = await fetch("/").catch(() => undefined);
  if (!response?.ok) break;
  takeFrom(new DOMParser().parseFromString(await response.text(), "text/html"));
}

export {};
