// node scripts/check-layers.mjs src/LAYER/FILE... holds sources to the architecture: includes point
// downwards only, and the library neither prints nor exits.
import fs from "node:fs";

/** From the top down. Folders that share a row may not include each other. */
const ROWS = [
  ["cli"],
  ["web"],
  ["workflow"],
  ["render"],
  ["measure", "suggest", "sources", "store"],
  ["model"],
  ["base"],
];
const FRONT_ENDS = ["cli", "web"];

const LOUD_CALLS =
  "v?printf|puts|putchar|perror|v?errx?|v?warnx?|_?exit|_Exit|quick_exit|" +
  "g_(?:print|printerr|v?printf|log|debug|info|message|warning|critical|error)";
const STREAMS = "stdout|stderr|STDOUT_FILENO|STDERR_FILENO|cout|cerr|clog";
const LOUD = new RegExp(`(?<![\\w.]|->)(?:(?:${LOUD_CALLS})(?=\\s*\\()|(?:${STREAMS})\\b)`);
const COMMENT_OR_LITERAL = /\/\*[^]*?\*\/|\/\/.*|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** @param {string} layer */
const rowOf = (layer) => ROWS.findIndex((row) => row.includes(layer));

/**
 * @param {string} layer
 * @param {string} line
 */
function includeFault(layer, line) {
  const [, opening, header] = /^\s*#\s*include\s*(["<])(.*?)[">]/.exec(line) ?? [];
  if (!header) return null;
  const target = header.split("/")[0];
  if (opening === "<" && rowOf(target) < 0) return null;
  if (opening === "<" || rowOf(target) < 0 || !/^\w+(\/\w+)+\.h$/.test(header))
    return `write the include of ${header} like "base/text.h"`;
  if (target === layer || rowOf(target) > rowOf(layer)) return null;
  return `${layer} may not include ${header}, as ${target} is not below it`;
}

/**
 * @param {string} layer
 * @param {string} code a line without its comments and literals
 */
function loudFault(layer, code) {
  const name = FRONT_ENDS.includes(layer) ? null : LOUD.exec(code)?.[0];
  return name ? `${layer} may not print or exit, but uses ${name}` : null;
}

/** @param {string} file */
function faultsIn(file) {
  const layer = file.split("/")[1];
  if (rowOf(layer) < 0) return [`${file}: not in the folder of a known layer`];
  const source = fs.readFileSync(file, "utf8");
  const code = source.replace(COMMENT_OR_LITERAL, (text) => text.replace(/.+/g, " ")).split("\n");
  return source.split("\n").flatMap((line, index) => {
    const fault = includeFault(layer, line) ?? loudFault(layer, code[index]);
    return fault ? [`${file}:${index + 1}: ${fault}`] : [];
  });
}

const faults = process.argv.slice(2).flatMap(faultsIn);
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
