// The answer in the box: one paste or several, each in the form that has its links.
import { find } from "./capture_page.js";
import { t } from "./words.js";

/** @typedef {{ text: string, html: string, links: string[] }} Piece With no HTML, it is its text. */

/** @type {Piece[]} */
let pieces = [];
/** As they were before a paste or a button changed them. @type {Piece[]} */
let earlier = [];
/** The last paste, while it follows another. @type {Piece[]} */
let added = [];

export const answerBox = () => find("#answer", HTMLTextAreaElement);

/** @param {string} text */
const linksIn = (text) =>
  (text.match(/https?:\/\/[^\s<>"\]]+/g) ?? []).map((link) => link.replace(/[).,;:!?*]+$/, ""));

/** Markdown and HTML escape an address in different ways. @param {string} link */
const spelling = (link) => link.replace(/%[\da-f]{2}|[^a-z\d]/gi, "");

/** @param {string[]} links @param {string[]} others */
function lacking(links, others) {
  const known = new Set(others.map(spelling));
  return links.filter((link) => !known.has(spelling(link)));
}

/** @param {string} text @returns {Piece} */
const plain = (text) => ({ text, html: "", links: linksIn(text) });

/** Styles are left out, since the page's policy would refuse each with an error.
 * @param {string} html */
const parse = (html) =>
  new DOMParser().parseFromString(
    html.replace(/(<\/?|\s(?=style=))style\b/gi, "$1template"),
    "text/html",
  );

/** An engine's Copy button gives Markdown with every source, and a selection has its links in HTML.
 * Where each form has links of its own, those of the text follow the HTML.
 * @param {string} text @param {string} html */
export function readClipboard(text, html) {
  if (!html.trim()) return text.trim() ? [plain(text)] : [];
  const page = parse(html);
  const linked = [...page.querySelectorAll("a[href^=http]")].map(
    (link) => link.getAttribute("href") ?? "",
  );
  const shown = spelling(page.body.textContent ?? "");
  const written = linksIn(text);
  const onlyInText = lacking(written, linked).filter((link) => !shown.includes(spelling(link)));
  if (onlyInText.length && !lacking(linked, written).length) return [plain(text)];
  const words = text.trim() ? text : (page.body.textContent ?? "");
  if (!words.trim()) return [];
  const rich = { text: words, html, links: [...linked, ...written] };
  return onlyInText.length ? [rich, plain(onlyInText.join("\n\n"))] : [rich];
}

/** Plain pieces in a row are one text, so that a list of sources finds the markers above it.
 * @param {Piece[]} list */
function joinPlain(list) {
  /** @type {Piece[]} */
  const joined = [];
  for (const piece of list) {
    const last = joined.at(-1);
    if (last && !last.html && !piece.html)
      joined.splice(-1, 1, plain(`${last.text}\n\n${piece.text}`));
    else joined.push(piece);
  }
  return joined;
}

function describe() {
  if (!pieces.length) return "";
  const count = new Set(pieces.flatMap(({ links }) => links).map(spelling)).size;
  const links = !count
    ? t("Pasted, with no links.")
    : count === 1
      ? t("Pasted, with 1 link.")
      : t("Pasted, with {count} links.", { count });
  return added.length ? `${t("Added below the paste before it.")} ${links}` : links;
}

function showButtons() {
  find("#clear", HTMLElement).hidden = !pieces.length;
  find("#only-last", HTMLElement).hidden = !added.length;
  find("#take-back", HTMLElement).hidden = !earlier.length;
}

/** @param {Piece[]} next @param {Piece[]} [last] */
function change(next, last = []) {
  [earlier, pieces, added] = [pieces, joinPlain(next), last];
  const box = answerBox();
  box.value = pieces.map(({ text }) => text).join("\n\n");
  box.readOnly = pieces.some(({ html }) => html);
  box.scrollTop = added.length ? box.scrollHeight : 0;
  find("#pasted", HTMLElement).textContent = describe();
  showButtons();
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

export const heldPieces = () => pieces;

/** @param {Piece[]} pasted */
export function replaceAnswer(pasted) {
  if (pasted.length) change(pasted);
}

/** A second paste follows the first, unless it only repeats it. @param {Piece[]} pasted */
export function addToAnswer(pasted) {
  const [first] = pasted;
  if (!first) return;
  const held = answerBox().value.trim();
  if (
    first.text.includes(held) &&
    !lacking(
      pieces.flatMap(({ links }) => links),
      first.links,
    ).length
  )
    change(pasted);
  else if (held.endsWith(first.text.trim()) && pieces.at(-1)?.html === first.html)
    find("#pasted", HTMLElement).textContent = t("That is already in the box.");
  else change([...pieces, ...pasted], pasted);
}

/** @param {FormData} body */
export function putAnswer(body) {
  for (const [place, { text, html }] of pieces.entries()) {
    if (place) body.append("more", new Blob([html || text]), html ? "paste.html" : "paste.txt");
    else if (html) body.set("html", new Blob([html]), "answer.html");
    else body.set("answer", text);
  }
}

export function listenToAnswer() {
  const box = answerBox();
  const takeTyped = () => {
    [pieces, earlier, added] = [readClipboard(box.value, ""), [], []];
    find("#pasted", HTMLElement).textContent = "";
    showButtons();
  };
  takeTyped();
  box.addEventListener("input", takeTyped);
  /** @param {string} button @param {() => Piece[]} next */
  const offer = (button, next) =>
    find(button, HTMLElement).addEventListener("click", () => {
      change(next());
      box.focus();
    });
  offer("#clear", () => []);
  offer("#only-last", () => added);
  offer("#take-back", () => earlier);
}
