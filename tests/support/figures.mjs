// Crawls a page of the workbench: finds its figures, and holds each against the list that it opens.
import assert from "node:assert/strict";

const plain = (html) =>
  html
    .replace(/<[^>]*>/g, "")
    .replace(/&(lt|gt|amp);/g, (_, name) => ({ lt: "<", gt: ">", amp: "&" })[name])
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .trim();
const numberOf = (text) => Number(text.replaceAll(",", ""));

/** Each table cell and each term's text, with the heading and the column that it is under. */
export function cellsOf(html) {
  const main = html.slice(html.indexOf("<main")).replace(/<svg[^]*?<\/svg>/g, "");
  const cells = [];
  let [heading, columns, at] = ["", [], 0];
  const parts = /<(h2|h3|summary|td|th|dd|li|p)\b([^>]*)>([^]*?)<\/\1>|<(tr|table)\b/g;
  for (const [, tag, attributes, inner, opened] of main.matchAll(parts)) {
    if (opened) [columns, at] = [opened === "tr" ? columns : [], 0];
    else if (/^(h|summary)/.test(tag)) heading = plain(inner);
    else if (attributes.includes('"col"')) columns.push(plain(inner));
    else {
      const links = [...inner.matchAll(/<a href="([^"]*\/answers\?[^"]*)">([^<]*)/g)].map(
        ([, address, words]) => ({ address: plain(address), words: plain(words) }),
      );
      const column = tag[0] === "t" ? columns[at++] : tag;
      cells.push({ heading, column, tag, text: plain(inner), links, hasLink: /<a /.test(inner) });
    }
  }
  return cells;
}

/** These are computed from other figures, or count something other than answers. */
const NO_ANSWERS = /^(Place|Kappa|For questions like these|Questions$|Period|Planned|Live)/;

/** The figures that have answers behind them, and no link. */
export const unlinked = (cells) =>
  cells
    .filter(({ tag, text, column, hasLink }) => {
      const isFigure =
        tag === "td" ? /^[<>+−]?\d+(?![\d-])/.test(text) : tag === "dd" && /from \S+%/.test(text);
      return isFigure && !hasLink && !/^0( of \d+)?$/.test(text) && !NO_ANSWERS.test(column);
    })
    .map(({ heading, column, text }) => `${heading} | ${column} | ${text}`);

/** A few links of each kind that a page has. */
export function sampleLinks(cells, each) {
  const kinds = new Map();
  for (const cell of cells)
    for (const [place, link] of cell.links.entries()) {
      const names = [...new URLSearchParams(link.address.split("?")[1]).keys()];
      const kind = [cell.heading, cell.column?.replace(/\d/g, ""), place, ...new Set(names)].join();
      kinds.set(kind, [...(kinds.get(kind) ?? []), { ...link, cell }]);
    }
  return [...kinds.values()].flatMap((links) =>
    links.filter((_, at) => at % Math.ceil(links.length / each) === 0),
  );
}

async function rowsOf(get, address) {
  const text = await get(address);
  const rows = [
    ...text.matchAll(/<h2><a [^>]*>([^]*?)<\/a><\/h2>\s*<p class="about">([^·]*)([^]*?)<\/p>/g),
  ];
  const next = /rel="next" href="([^"]*)"/.exec(text);
  return rows
    .map(([, question, engine, rest]) => ({ question, engine, isCounted: rest.includes("✓") }))
    .concat(next ? await rowsOf(get, plain(next[1])) : []);
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const meanBy = (rows, [key, ...keys]) =>
  key
    ? mean(
        [...new Set(rows.map((row) => row[key]))].map((value) =>
          meanBy(
            rows.filter((row) => row[key] === value),
            keys,
          ),
        ),
      )
    : mean(rows.map((row) => Number(row.isCounted)));

/** A percentage is the listed answers' rate: pooled, or as a mean over the questions. */
async function assertRate(get, { address, words, cell }, page) {
  const [count, , of] = [...page.matchAll(/<b>([\d,]+)<\/b><\/a>/g)].map(([, n]) => numberOf(n));
  const isNear = (rate) =>
    Math.abs(rate * 100 - Number(/\d+/.exec(words))) <= (/[<>]/.test(words) ? 1 : 0.501);
  if (isNear(count / of)) return;
  const rows = await rowsOf(get, address.replace("part=count", "part=of"));
  const rates = [meanBy(rows, ["question", "engine"]), meanBy(rows, ["engine", "question"])];
  assert.ok(
    rates.some(isNear),
    `${cell.heading}: ${words} in “${cell.text}” is not ${rates}: ${address}`,
  );
}

/** `get` gives the text at an address. */
export async function assertOpensItsAnswers(get, link) {
  const { address, words, cell } = link;
  assert.ok(address.length < 2000, address);
  const page = await get(address);
  assert.doesNotMatch(page, /can no longer find|labels have changed/, address);
  // A change in points is no count, and leads to the answers after it.
  if (cell.column?.startsWith("Points")) return assert.match(address, /figure=[^&]*after/);
  const total = plain(/class="total"[^>]*>(.*)/.exec(page)[1]);
  const listed = total.match(/\d[\d,]*/g).map(numberOf);
  const told = cell.text.match(/\d[\d,]*(?![\d,]*%)/g)?.map(numberOf) ?? [];
  /* Where a percentage stands beside its count, that is what its list holds. */
  const hasCount =
    / of \d|estimate/.test(`${cell.text} ${cell.column}`) && !cell.text.includes("→");
  if (words.includes("%") && page.includes('class="parts"') && !hasCount)
    return assertRate(get, link, page);
  const wanted = words.includes("%") ? told : (words.match(/\d[\d,]*/g)?.map(numberOf) ?? told);
  assert.ok(
    cell.column === "Corrected estimate"
      ? listed[0] > 0
      : wanted.some((number) => listed.includes(number)),
    `${cell.heading} | ${cell.column}: “${words}” in “${cell.text}” lists ${total}: ${address}`,
  );
}
