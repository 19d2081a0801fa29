// However records are written down, they reach the log as one UTF-8 object a line.
import assert from "node:assert/strict";
import { importInto, LOG, validate, validateFile } from "../support/commands.mjs";
import { march, MENTIONED, ranked } from "../support/fixtures.mjs";
import { scenario, toLines, WITH_PANEL } from "../support/sandbox.mjs";

const RECORDS = march(MENTIONED, ranked(1, 3));
const LINES = toLines(RECORDS);
const BOM = "\ufeff";
const pretty = (value) => JSON.stringify(value, null, 4);
const crlf = (text) => text.replaceAll("\n", "\r\n");
const utf16 = (text) => Buffer.from(BOM + text, "utf16le");
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

const ORDINARY = {
  "a byte-order mark": [BOM + LINES],
  CRLF: [crlf(LINES)],
  "blank lines": [`\n \t\n${LINES.replaceAll("\n", "\n\n")}`],
  "no last line break": [LINES.trimEnd()],
  "escapes for all that is not ASCII": [LINES.replace(/[^\n -~]/g, escapeUnit)],
  "an integer with a fraction": [LINES.replace('"listLength":3', '"listLength":3.0')],
  "UTF-16LE": [utf16(crlf(LINES))],
  "UTF-16 with one more byte": [Buffer.concat([utf16(LINES), Buffer.from("\n")])],
  "UTF-16BE": [utf16(LINES).swap16()],
  "an array on one line": [JSON.stringify(RECORDS)],
  "an indented array": [pretty(RECORDS)],
  "an indented object": [pretty(RECORDS[0]), RECORDS.slice(0, 1)],
  "an indented object in UTF-16": [utf16(crlf(pretty(RECORDS[0]))), RECORDS.slice(0, 1)],
  "an empty array": ["[]", []],
  nothing: ["", []],
};

for (const [name, [content, records = RECORDS]] of Object.entries(ORDINARY)) {
  scenario(`reads a file with ${name}`, (box) => {
    box.accepts(validate(box, content));
    box.accepts(importInto(box, content));
    assert.deepEqual(box.readRecords(LOG), records);
    assert.ok(!box.read(LOG).includes("\r"));
  });

  scenario(`reads standard input with ${name}`, (box) => {
    box.accepts(["import", "--input", "-", "--log", LOG, ...WITH_PANEL], { input: content });
    assert.deepEqual(box.readRecords(LOG), records);
  });
}

const [SOUND, SECOND] = LINES.split("\n");
const afterSound = (...parts) =>
  Buffer.concat([`${SOUND}\n`, ...parts, "\n"].map((part) => Buffer.from(part)));

const FAULTY = {
  "a Latin-1 byte": [afterSound('{"id":"caf', [0xe9], '"}'), "encoding", /e9/i],
  "an overlong form": [afterSound('{"id":"', [0xc0, 0xaf], '"}'), "encoding", /c0/i],
  "a trailing comma": [afterSound('{"id":"stray",}'), "json-syntax", "stray"],
  "single quotes": [afterSound("{'id':1}"), "json-syntax", "'id'"],
  "two records": [afterSound(SECOND, SECOND), "json-syntax", "column"],
  "half a record": [afterSound(SECOND.slice(0, 90)), "json-syntax"],
  "NUL bytes": [afterSound([0, 0, 0]), "json-syntax", "repair"],
  "a repeated member": [
    afterSound('{"model":"a",', SECOND.slice(1)),
    "json-duplicate-key",
    "model",
  ],
  "a member repeated under an escape": [
    afterSound(SECOND.replace('"name":', '"n\\u0061me":"a","name":')),
    "json-duplicate-key",
    "name",
  ],
  NaN: [afterSound('{"id":NaN}'), "json-syntax", "Write null"],
  "a bare number": [afterSound("417"), "schema", "417"],
};

for (const [name, [content, rule, shows]] of Object.entries(FAULTY))
  scenario(`${rule} refuses a line with ${name}`, (box) => {
    box.refuses(validate(box, content), { rule, file: "in.jsonl", line: 2, shows });
  });

scenario("a fault in an indented array is placed at its record's first line", (box) => {
  const text = pretty(march({}, { model: "" }));
  const line = text.split("\n").lastIndexOf("    {") + 1;
  box.refuses(validate(box, text), { rule: "schema", line, pointer: "/model" });
});

scenario("lines of UTF-16 and of standard input are counted like any others", (box) => {
  const input = utf16(crlf(`\n${toLines(march({}, { model: "" }))}`));
  box.refuses(validateFile("-"), { rule: "schema", line: 3 }, { input });
});

scenario("half a character in UTF-16 is refused on its own line, and the rest is read", (box) => {
  const marked = march({ model: "<high>" }, {}, { model: "<low>" }, { model: "🙂" });
  const text = toLines(marked).replace("<high>", "\ud83d").replace("<low>", "\ude42") + "\ud83d";
  for (const bytes of [utf16(text), utf16(text).swap16()]) {
    const { problems } = box.answers(1, validate(box, bytes));
    assert.deepEqual(
      problems.map(({ line, rule }) => `${line} ${rule}`),
      ["1 encoding", "3 encoding", "5 encoding"],
    );
  }
});

scenario("a long file in UTF-16 keeps a character that falls between two reads", (box) => {
  // In one of the two, every read that ends among the emoji ends inside one.
  for (const lead of ["", "x"]) {
    const rawResponse = lead + "🙂".repeat(200_000);
    const log = `log${lead}.jsonl`;
    box.accepts(importInto(box, utf16(toLines(march({ rawResponse }))), log));
    assert.ok(box.readJson(log).rawResponse === rawResponse);
  }
});

scenario("a log in UTF-16 is not appended to", (box) => {
  box.write(LOG, utf16(LINES));
  box.refuses(importInto(box, []), { rule: "encoding", file: LOG });
});

scenario("an empty panel is called empty", (box) => {
  const args = ["panel", "check", box.write("empty.json", "\ufeff\r\n")];
  box.refuses(args, { rule: "json-syntax", shows: "The file is empty" });
});

scenario("a missing input is named", (box) => {
  box.refuses(validateFile("absent.jsonl"), { rule: "input-missing", file: "absent.jsonl" });
});
