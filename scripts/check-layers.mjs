// node scripts/check-layers.mjs src/FOLDER/FILE... holds sources to the architecture: includes point
// downwards only, the library neither prints nor exits, and no message names a flag or a command.
import fs from "node:fs";
import path from "node:path";

/**
 * Every folder of src/, from the top down. A file may include from its own folder and from the rows
 * below, so no circle can form. Folders that share a row may not include each other. "ops/*" stands
 * for each folder in ops/, and a file is named when it lists the contents of the folders below it.
 */
const ROWS = [
  ["cli/commands.c"],
  ["cli/commands"],
  ["cli"],

  ["web"],
  ["web/api", "web/pages"],
  ["web/parts"],
  ["web/jobs"],
  ["web/http"],

  ["mcp"],

  ["ops/table.c"],
  ["ops/*"],
  ["ops"],

  ["workflow/demo", "workflow/track", "workflow/verify"],
  ["workflow/visits"],
  ["workflow/judge", "workflow/notify", "workflow/site/targets.c"],
  ["workflow/collect", "workflow/import", "workflow/report"],
  ["workflow/steps"],
  ["workflow/site"],
  ["workflow/answers", "workflow/capture", "workflow/claims", "workflow/setup"],
  ["workflow/action", "workflow/review", "workflow/traffic"],
  ["workflow/run", "workflow/team"],
  ["workflow/client"],

  ["render/notice"],
  ["render/explore", "render/export", "render/run"],
  ["render/report/documents.c", "render/report/memo.c"],
  ["render/brief"],
  ["render/report"],
  ["render/page"],

  ["measure", "suggest", "site", "store", "sources"],
  ["sources/chatgpt_export", "sources/logs"],
  ["sources/llm", "sources/paste", "sources/serp", "sources/traffic"],
  ["sources/common"],

  ["model"],

  ["base/markup", "base/table"],
  ["base/zip"],
  ["base/json", "base/os"],
  ["base"],
];
/** These layers meet only through the model, whichever rows their folders are in. */
const SEPARATE_LAYERS = ["measure", "suggest", "site", "store", "sources"];
const FRONT_ENDS = ["cli", "web"];

const LOUD_CALLS =
  "v?printf|puts|putchar|perror|v?errx?|v?warnx?|_?exit|_Exit|quick_exit|" +
  "g_(?:print|printerr|v?printf|log|debug|info|message|warning|critical|error)";
const STREAMS = "stdout|stderr|STDOUT_FILENO|STDERR_FILENO|cout|cerr|clog";
const LOUD = new RegExp(`(?<![\\w.]|->)(?:(?:${LOUD_CALLS})(?=\\s*\\()|(?:${STREAMS})\\b)`);
const COMMENT_OR_LITERAL = /\/\*[^]*?\*\/|\/\/.*|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** @typedef {{layer: string, name: string, row: number}} Place A row of -1 is not in the table. */

/** @param {string} name */
const rowOf = (name) => ROWS.findIndex((row) => row.includes(name));

/**
 * @param {string} file a path inside src/
 * @returns {Place}
 */
function placeOf(file) {
  const layer = file.split("/")[0];
  const name = rowOf(file) < 0 ? path.dirname(file) : file;
  return { layer, name, row: rowOf(name) < 0 ? rowOf(`${path.dirname(name)}/*`) : rowOf(name) };
}

/** @param {string} layer */
const isLayer = (layer) => ROWS.flat().some((name) => name.split("/")[0] === layer);

/**
 * @param {Place} place
 * @param {Place} target
 */
function mayInclude(place, target) {
  const separate = [place, target].every(({ layer }) => SEPARATE_LAYERS.includes(layer));
  if (separate && place.layer !== target.layer) return false;
  return target.name === place.name || target.row > place.row;
}

/**
 * @param {Place} place
 * @param {string} line
 */
function includeFault(place, line) {
  const [, opening, header] = /^\s*#\s*include\s*(["<])(.*?)[">]/.exec(line) ?? [];
  if (!header) return null;
  const target = placeOf(header);
  if (opening === "<" && !isLayer(target.layer)) return null;
  if (opening === "<" || !isLayer(target.layer) || !/^\w+(\/\w+)+\.h$/.test(header))
    return `write the include of ${header} like "base/text.h"`;
  if (mayInclude(place, target)) return null;
  return `${place.name} may not include ${header}, as ${target.name} is not below it`;
}

/**
 * @param {string} layer
 * @param {string} code a line without its comments and literals
 */
function loudFault(layer, code) {
  const name = FRONT_ENDS.includes(layer) ? null : LOUD.exec(code)?.[0];
  return name ? `${layer} may not print or exit, but uses ${name}` : null;
}

/** The commands, and the two files that speak to someone at a terminal. */
const SPEAKS_OF_COMMANDS = /^src\/(cli\/|ops\/collect\/schedule\.c|web\/http\/guard\.c)/;

/**
 * @param {string} file
 * @param {string} line
 */
function flagFault(file, line) {
  const named = /^[^"*]*".*?((?<=[" (])--[a-z][a-z-]+|`geoloop [a-z]+)/.exec(line)?.[1];
  if (!named || SPEAKS_OF_COMMANDS.test(file)) return null;
  return `only a command may say ${named}; use the macros of base/message.h`;
}

/** @param {string} file */
function faultsIn(file) {
  const place = placeOf(path.relative("src", file));
  if (place.row < 0)
    return [`${file}: not in a known folder; give ${place.name} a row in scripts/check-layers.mjs`];
  const source = fs.readFileSync(file, "utf8");
  const code = source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/.+/g, " ")).split("\n");
  return source.split("\n").flatMap((line, index) => {
    const fault =
      includeFault(place, line) ?? loudFault(place.layer, code[index]) ?? flagFault(file, line);
    return fault ? [`${file}:${index + 1}: ${fault}`] : [];
  });
}

const faults = process.argv.slice(2).flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
