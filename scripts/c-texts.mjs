// Finds in C source the texts that pages translate as they show them: the formats of messages, as
// src/base/phrase.c reads them, and the words of operations and their fields.

const DEFINITIONS = /^#define (\w+)\s(?:\s|\\\n)*((?:"|NAME_)(?:.*\\\n)*.*)/gm;
const TOKENS = /\/\*.*?\*\/|\/\/[^\n]*|"(?:[^"\\\n]|\\.)*"|'(?:\\.|[^'])+'|\w+|[^\s\\]/gs;
const CONVERSION = /%[-0-9.*]*(?:hh?|ll?|[zj])?[a-zA-Z]/g;
/** Stands for a value until the placeholders are numbered: the hint is between two of them. */
const HOLE = "\u0001";

/** The position of the text among each function's arguments. @type {Record<string, number>} */
const MESSAGE_AT = {
  problems_add: 3,
  check_report: 3,
  op_refuse: 2,
  builder_add_limitation: 1,
  builder_note_sources_unknown: 1,
  job_advance: 1,
  job_tell_progress: 1,
  PHRASE: 0,
};

/** @param {string} token */
const isLiteral = (token) => token.startsWith('"');
/** @param {string} source */
const tokensOf = (source) => (source.match(TOKENS) ?? []).filter((token) => !/^\/[*/]/.test(token));

/** The arguments between the bracket at `open` and its partner.
 * @param {string[]} tokens @param {number} open */
function argumentsAt(tokens, open) {
  /** @type {string[][]} */
  const found = [[]];
  let depth = 0;
  for (const token of tokens.slice(open + 1)) {
    depth += Number(/^[({]$/.test(token)) - Number(/^[)}]$/.test(token));
    if (depth < 0) break;
    if (token === "," && depth === 0) found.push([]);
    else found[found.length - 1].push(token);
  }
  return found;
}

/** @typedef {Map<string, string>} Macros */

/** Those that stand for a text. @param {string} source @returns {Macros} */
export const macrosIn = (source) =>
  new Map([...source.matchAll(DEFINITIONS)].map(([, name, body]) => [name, body]));

/** The source's tokens, with each macro that stands for a text written out.
 * @param {string} source @param {Macros} shared */
function expand(source, shared) {
  const own = macrosIn(source);
  /** @param {string} text @returns {string[]} */
  const expanded = (text) =>
    tokensOf(text).flatMap((token) => {
      const body = own.get(token) ?? shared.get(token);
      return body ? expanded(body) : [token];
    });
  return expanded(source.replace(DEFINITIONS, ""));
}

/** The texts in an expression, one for each run of literals and references.
 * @param {string[]} tokens */
function textsIn(tokens) {
  const texts = [""];
  for (let i = 0; i < tokens.length; i++) {
    if (isLiteral(tokens[i])) {
      texts[texts.length - 1] += tokens[i].includes("\\x")
        ? ""
        : JSON.parse(tokens[i].replaceAll("\\'", "'"));
    } else if (/^(NAME_[A-Z_]+|TR\w*)$/.test(tokens[i]) && tokens[i + 1] === "(") {
      const given = argumentsAt(tokens, i + 1);
      const name = textsIn(given[0]).join("").replace(CONVERSION, "");
      if (tokens[i].startsWith("NAME_")) texts[texts.length - 1] += `${HOLE} “${name}”${HOLE}`;
      i += given.flat().length + given.length + 1;
    } else if (/^\w+$/.test(tokens[i]) && isLiteral(tokens[i - 1] ?? "")) {
      // A macro that is not known here, like G_STRINGIFY(LIMIT).
      texts[texts.length - 1] += HOLE + HOLE;
      if (tokens[i + 1] === "(") i = tokens.indexOf(")", i);
    } else {
      texts.push("");
    }
  }
  return texts.filter(Boolean);
}

/** What is wrong and its remedy are translated apart. @param {string} text */
function formatsOf(text) {
  const holed = text
    .replaceAll("%%", "\0")
    .replace(CONVERSION, HOLE + HOLE)
    .replaceAll("\0", "%");
  return holed.split("\n").flatMap((line) => {
    const pieces = line.split(HOLE);
    const fixed = pieces.filter((_, i) => i % 2 === 0).join("");
    const numbered = pieces.map((piece, i) => (i % 2 ? `{${(i + 1) / 2}${piece}}` : piece));
    return /[a-z]{2}/.test(fixed) ? [numbered.join("")] : [];
  });
}

/** Counted nouns, and phrases that the code chooses between. @param {string[]} tokens */
function phrasesIn(tokens) {
  const nouns = tokens.flatMap((token, i) =>
    token === "COUNTED" ? textsIn(argumentsAt(tokens, i + 1)[1]) : [],
  );
  const phrases = textsIn(tokens).filter((text) => text.includes(" ") && !nouns.includes(text));
  return [
    ...nouns.flatMap((noun) => [`{1 count} ${noun}`, `{1 count} ${noun}s`]),
    ...phrases.flatMap(formatsOf),
  ];
}

/** @param {string} source @param {Macros} shared */
export function messageFormats(source, shared) {
  if (![...Object.keys(MESSAGE_AT), "TextForm"].some((name) => source.includes(name))) return [];
  const tokens = expand(source, shared);
  return tokens.flatMap((token, i) => {
    if (token === "TextForm" && tokens[i + 3] === "{")
      return argumentsAt(tokens, i + 3)
        .flatMap(textsIn)
        .flatMap(formatsOf);
    if (!Object.hasOwn(MESSAGE_AT, token) || tokens[i + 1] !== "(") return [];
    const [format = [], ...values] = argumentsAt(tokens, i + 1).slice(MESSAGE_AT[token]);
    return [...textsIn(format).flatMap(formatsOf), ...values.flatMap(phrasesIn)];
  });
}

/** "otherDomains" gives "Other domains". @param {string} name */
const labelOf = (name) =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (c) => ` ${c.toLowerCase()}`);

/** A member is a name, a shape and its help. Only a field's help is shown.
 * @param {string[][]} given @param {boolean} isField */
function memberWords(given, isField) {
  const at = given.findIndex(([first, ...rest]) => /^"\w+"$/.test(first) && !rest.length);
  const all = given.flat().join(" ");
  if (at < 0 || /PATHS?_SHAPE|OUT_\w+_SHAPE|is_local = true/.test(all)) return [];
  const label = given.find((tokens) => tokens[1] === "label");
  const help = isField ? (given[at + 2] ?? []) : [];
  return [
    ...(label ? textsIn(label) : [labelOf(JSON.parse(given[at][0]))]),
    ...(help.every(isLiteral) ? textsIn(help) : []),
  ];
}

/** Writes out the macros that make one field, since they may build its help from their arguments.
 * @param {string[]} tokens @param {string} source with the headers of the operations */
function expandFields(tokens, source) {
  const definitions = source.matchAll(/^#define (\w+_FIELD)\(([^)]*)\)((?:.*\\\n)*.*)/gm);
  const macros = new Map([...definitions].map(([, name, ...rest]) => [name, rest]));
  return tokens.flatMap((token, i) => {
    const [parameters, body] = macros.get(token) ?? [];
    if (!body || tokens[i + 1] !== "(" || tokens[i - 1] === "define") return [token];
    const names = parameters.replace("...", "__VA_ARGS__").split(/,\s*/);
    const given = argumentsAt(tokens, i + 1);
    const rest = given
      .slice(names.length - 1)
      .flatMap((each) => [",", ...each])
      .slice(1);
    return tokensOf(body).flatMap((word) =>
      word === "__VA_ARGS__" ? rest : (given[names.indexOf(word)] ?? [word]),
    );
  });
}

/** The titles and details of operations, and the labels and help of their members.
 * @param {string} source @param {Macros} shared @param {string} headers */
export function operationWords(source, shared, headers) {
  const tokens = expandFields(expand(source, shared), headers + source);
  let isField = false;
  return tokens.flatMap((token, i) => {
    if (token === "Member" || token === "define") isField = /FIELD/.test(tokens[i + 1]);
    if (token === "Operation" && tokens[i + 3] === "{") {
      const given = argumentsAt(tokens, i + 3);
      const hasForm = !given.flat().some((word) => /^is_(local|for_pages)$/.test(word));
      return hasForm ? given.slice(1, 3).flatMap(textsIn) : [];
    }
    const isMember = /^(\w*MEMBER|\w*FIELD|OPTIONAL)$/.test(token) && !/^(AT|NAME)_/.test(token);
    return isMember && tokens[i + 1] === "("
      ? memberWords(argumentsAt(tokens, i + 1), isField)
      : [];
  });
}

/** The texts of the tables with such names, with a space for each underscore.
 * @param {string} source @param {RegExp} names */
export function tableWords(source, names) {
  const tokens = tokensOf(source.match(/\w+\[\] =\s+\{[^}]*\}/g)?.join("") ?? "");
  return tokens
    .flatMap((token, i) =>
      names.test(token) && tokens[i + 4] === "{" ? argumentsAt(tokens, i + 4) : [],
    )
    .flatMap(textsIn)
    .map((name) => name.replaceAll("_", " "));
}
