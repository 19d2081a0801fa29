// The workbench's texts that xgettext cannot find or check, for scripts/translations.sh.
//   extract       prints them as a .pot file
//   check FILE    fails on a translation whose placeholders or markup differ from the English
import { readdirSync, readFileSync, statSync } from "node:fs";
import { macrosIn, messageFormats, operationWords, tableWords } from "./c-texts.mjs";

/** Their messages reach only a terminal, or only someone who mends a file or a service's reply. */
const UNTRANSLATED =
  /^src\/(cli|measure|store\/(bag|index)|sources\/(serp|llm)|workflow\/(verify|demo)|ops\/(verify|records))/;
/** The stored values that pages show as words. */
const WORD_TABLES =
  /^(NO_YES|(OUTCOME|CADENCE|METHOD|CONTEXT|LOCATION|STATUS|FACT_CATEGORY|VERDICT|BASIS|INTENT|DECISION|SOURCES|ROLE)_NAMES)$/;

/** @typedef {{context?: string, text: string}} Text */

/** @param {string} folder @param {RegExp} pattern @returns {string[]} */
function filesUnder(folder, pattern) {
  return readdirSync(folder)
    .sort()
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => {
      if (statSync(path).isDirectory()) return filesUnder(path, pattern);
      return pattern.test(path) ? [path] : [];
    });
}

/** Whether every section that opens in the text closes there, in order. @param {string} text */
function isBalanced(text) {
  const open = [];
  for (const [, kind, name] of text.matchAll(/\{\{([#^/])(.*?)\}\}/g)) {
    if (kind !== "/") open.push(name);
    else if (open.pop() !== name) return false;
  }
  return open.length === 0;
}

/** @param {string} path @returns {Text[]} */
function templateTexts(path) {
  return [...readFileSync(path, "utf8").matchAll(/\[\[(.*?)\]\]/gs)].map(([whole, text]) => {
    if (!isBalanced(text) || text.includes("[["))
      throw new Error(`In ${path}, this must hold whole sections, and no other mark: ${whole}`);
    return { context: "template", text: text.replace(/[ \t\n]+/g, " ") };
  });
}

/** @param {string} path @returns {Text[]} */
function scriptTexts(path) {
  const calls = /\bt\(\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')/g;
  return [...readFileSync(path, "utf8").matchAll(calls)].map(([, double, single]) => ({
    context: "script",
    text: JSON.parse(`"${double ?? single.replaceAll('"', '\\"').replaceAll("\\'", "'")}"`),
  }));
}

/** @returns {Text[]} */
function codeTexts() {
  const read = (/** @type {string} */ path) => readFileSync(path, "utf8");
  const paths = filesUnder("src", /\.[ch]$/);
  const macros = macrosIn(
    paths
      .filter((path) => path.endsWith(".h"))
      .map(read)
      .join(""),
  );
  const headers = filesUnder("src/ops", /\.h$/).map(read).join("");
  const sides = read("src/model/labels.c").matchAll(/\.(?:yes|no) = \{"\w+", "([^"]+)"/g);
  const words = [
    ...paths
      .filter((path) => path.startsWith("src/ops/"))
      .flatMap((path) => operationWords(read(path), macros, headers)),
    ...paths.flatMap((path) => tableWords(read(path), WORD_TABLES)),
    ...tableWords(read("src/workflow/track/state.c"), /^TEXTS$/),
    ...[...sides].map(([, title]) => title),
  ];
  const formats = paths
    .filter((path) => !UNTRANSLATED.test(path))
    .flatMap((path) => messageFormats(read(path), macros));
  return [
    ...words.map((text) => ({ text })),
    ...formats.map((text) => ({ context: "message", text })),
  ];
}

function extract() {
  const texts = [
    ...filesUnder("data/web", /\.html$/).flatMap(templateTexts),
    ...filesUnder("data/web", /\.js$/).flatMap(scriptTexts),
    ...codeTexts(),
  ];
  const entries = texts.map(
    ({ context, text }) =>
      `${context ? `msgctxt "${context}"\n` : ""}msgid ${JSON.stringify(text)}\nmsgstr ""\n`,
  );
  const header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n';
  console.log([header, ...new Set(entries)].join("\n"));
}

/** What a translation must keep, in any order. @param {string} text */
function markupOf(text) {
  if (/\{\d/.test(text)) return (text.match(/\{\d/g) ?? []).sort().join(" ");
  return (text.match(/<[^<>]*>|\{+[^{}]*\}+|[<>{}]|\[\[|\]\]/g) ?? []).sort().join(" ");
}

/** A fragment may stand in an attribute. @param {string} text */
const hasBareQuote = (text) => text.replace(/<[^<>]*>/g, "").includes('"');

/** @param {string} path */
function check(path) {
  const catalogue = readFileSync(path, "utf8").replaceAll('"\n"', "");
  const entries = /^(?:msgctxt "(.*)"\n)?msgid (".+")\nmsgstr (".+")$/gm;
  for (const [, context, ...quoted] of catalogue.matchAll(entries)) {
    const [english, own] = quoted.map((text) => JSON.parse(text));
    const breaksOut = context === "template" && hasBareQuote(own) && !hasBareQuote(english);
    if (!context || (markupOf(english) === markupOf(own) && isBalanced(own) && !breaksOut))
      continue;
    console.log(`The tags, placeholders or quotation marks differ:\n  ${english}\n  ${own}`);
    process.exitCode = 1;
  }
}

if (process.argv[2] === "extract") extract();
else check(process.argv[3]);
