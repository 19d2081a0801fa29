// Has the server hold each edit, so that Back or a reload loses none.
import { offerBlankRow } from "./editable_table.js";

const KEEP_AFTER_MILLISECONDS = 400;

/** @param {HTMLFormElement} form */
function keepEdits(form) {
  let waiting = 0;
  const keep = (keepalive = false) => {
    clearTimeout(waiting);
    waiting = 0;
    const fields = new FormData(form);
    fields.set("do", "keep");
    // What could not be held is still in the form, and goes with it.
    fetch(form.action, { method: "POST", body: fields, keepalive }).catch(() => undefined);
  };
  form.addEventListener("input", () => {
    clearTimeout(waiting);
    waiting = window.setTimeout(keep, KEEP_AFTER_MILLISECONDS);
  });
  form.addEventListener("submit", () => {
    clearTimeout(waiting);
    waiting = 0;
  });
  form.addEventListener("focusout", () => waiting && keep());
  // Back by a key or a gesture moves no focus. Only a small form may be sent as a page closes.
  addEventListener("pagehide", () => waiting && keep(true));
}

const form = /** @type {HTMLFormElement | null} */ (document.getElementById("tables"));
if (form) {
  keepEdits(form);
  form.querySelectorAll("table").forEach(offerBlankRow);
}
