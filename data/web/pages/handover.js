// A download leaves the page as it was, so the digest of a new bundle is fetched from a fresh one.
// A bundle that takes longer than this leads through the progress page instead.
const GLANCES = 10;
const GLANCE_MILLISECONDS = 700;

/** @param {HTMLElement} shown */
async function followDigest(shown) {
  for (let glance = 0; glance < GLANCES; glance++) {
    await new Promise((resolve) => setTimeout(resolve, GLANCE_MILLISECONDS));
    const html = await fetch(shown.dataset.from ?? "")
      .then((response) => response.text())
      .catch(() => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("digest");
    if (fresh && fresh.textContent !== shown.textContent) {
      shown.replaceChildren(...fresh.children);
      return;
    }
  }
}

const digest = document.getElementById("digest");
if (digest)
  document.getElementById("bundle")?.addEventListener("click", () => followDigest(digest));
