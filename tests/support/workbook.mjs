// Plays the spreadsheet program for .xlsx: saves rows as workbooks, and reads geoloop's.
import { assertStatus } from "./sandbox.mjs";
import { zip } from "./zip.mjs";

const escape = (text) => text.replace(/[&<>\r]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const relationship = (id, type, target) =>
  `<Relationship Id="${id}" Type="http://schemas.example/${type}" Target="${target}"/>`;

/** Text goes among the shared strings, as Excel has it. `{xml}` is a cell's attributes and body. */
function cellXml(value, place, strings) {
  if (value === "" || value === null) return "";
  if (value.xml) return `<c r="${place}" ${value.xml}</c>`;
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  if (typeof value === "boolean") return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
  strings.push(value.runs ?? `<t xml:space="preserve">${escape(value)}</t>`);
  return `<c r="${place}" t="s"><v>${strings.length - 1}</v></c>`;
}

function sheetXml(rows, strings) {
  const place = (row, column) => `${String.fromCharCode(65 + column)}${row + 1}`;
  const lines = rows.map((cells, row) => {
    const filled = cells.map((value, column) => cellXml(value, place(row, column), strings));
    return cells.length ? `<row r="${row + 1}">${filled.join("")}</row>` : "";
  });
  return `<worksheet><sheetData>${lines.join("")}</sheetData></worksheet>`;
}

/** `sheets` maps names to rows. A name in brackets is hidden. Styles 1 and 2 are dates. */
export function workbookParts(sheets, properties = "") {
  const strings = [];
  const names = Object.keys(sheets);
  const entry = (name, n) =>
    `<sheet name="${name}" r:id="s${n}"${name[0] === "(" ? ' state="hidden"' : ""}/>`;
  const paths = names.map((_, n) => `sheets/${names.length - n}.xml`);
  return {
    ...Object.fromEntries(
      names.map((name, n) => [`xl/${paths[n]}`, sheetXml(sheets[name], strings)]),
    ),
    "_rels/.rels": `<R>${relationship("w", "officeDocument", "xl/workbook.xml")}</R>`,
    "xl/workbook.xml": `<workbook>${properties}<sheets>${names.map(entry).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<R>${paths.map((path, n) => relationship(`s${n}`, "worksheet", path)).join("")}
      ${relationship("t", "sharedStrings", "/xl/texts.xml")}${relationship("y", "styles", "styles.xml")}</R>`,
    "xl/styles.xml": `<s><numFmt numFmtId="170" formatCode="d mmm"/><numFmt numFmtId="171" formatCode='0 "days"'/>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="170"/><xf numFmtId="171"/></cellXfs></s>`,
    "xl/texts.xml": `<x:sst>${strings.map((text) => `<x:si>${text}</x:si>`).join("")}</x:sst>`,
  };
}

export const workbook = (...args) => zip(workbookParts(...args));

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** One sheet of a workbook that geoloop wrote, as objects. An empty cell is left out. */
export function readWorkbook(box, name, sheet = 1) {
  const unzipped = box.spawn("unzip", ["-p", name, `xl/worksheets/sheet${sheet}.xml`]);
  assertStatus(unzipped, 0);
  const rows = unzipped.stdout
    .match(/<row .*?<\/row>/gs)
    .map((row) =>
      Object.fromEntries(
        [
          ...row.matchAll(
            /<c r="([A-Z]+)\d+"[^>]*>(?:<v>(.*?)<\/v>|<is><t[^>]*>(.*?)<\/t><\/is>)/gs,
          ),
        ].map(([, column, number, text]) => [
          column,
          text?.replace(/&(\w+);/g, (_, entity) => ENTITIES[entity]) ?? Number(number),
        ]),
      ),
    );
  return rows
    .slice(1)
    .map((row) =>
      Object.fromEntries(Object.entries(row).map(([column, value]) => [rows[0][column], value])),
    );
}
