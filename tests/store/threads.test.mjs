// Journals are read in chunks on several threads. Neither may show in a result.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { compare, report, validate } from "../support/commands.mjs";
import { observation } from "../support/fixtures.mjs";
import { generate } from "../support/generated.mjs";
import { scenario, toLines } from "../support/sandbox.mjs";

const CHUNK = 256 * 1024;
const SETTINGS = [
  ["1", { TZ: "UTC", LC_ALL: "C" }],
  ["2", { TZ: "Asia/Kathmandu", LC_ALL: "C.UTF-8" }],
  ["7", { TZ: "America/Adak", LC_ALL: "fr_FR.UTF-8" }],
];

/** Some 20 chunks, with one line that spans several. */
function longJournal(box, cycle) {
  const records = generate(box, { records: 1300, answerLength: 2000, cycle });
  records.findLast((record, index) => index < 600 && record.rawResponse).rawResponse += "é".repeat(
    CHUNK * 1.5,
  );
  return records;
}

function assertSameFiles(box, args) {
  const digest = (name) =>
    `${name} ${createHash("sha1")
      .update(box.read(`out/${name}`))
      .digest("hex")}`;
  const [first, ...others] = SETTINGS.map(([threads, env]) => {
    box.remove("out");
    box.accepts([...args, "--threads", threads], { env });
    return box.list("out").map(digest);
  });
  assert.equal(first.length, 3);
  for (const other of others) assert.deepEqual(other, first);
}

scenario("a report has the same bytes for any thread count, zone and locale", (box) => {
  assertSameFiles(box, report(box, longJournal(box, 0)));
  assert.equal(box.readJson("out/report.json").totals.attempts, 1300);
});

scenario("a comparison has the same bytes for any thread count, zone and locale", (box) => {
  assertSameFiles(box, compare(box, longJournal(box, 0), longJournal(box, 1)));
});

scenario("problems come in line order for any thread count", (box) => {
  const spoilers = [
    (record) => JSON.stringify({ ...record, id: "attempt-0-0" }),
    (record) => JSON.stringify({ ...record, market: "ZZ" }),
    (record) => JSON.stringify(record).slice(0, -1),
  ];
  const isSpoilt = (index) => index % 37 === 36;
  const lines = longJournal(box, 0).map((record, index) =>
    (isSpoilt(index) ? spoilers[index % 3] : JSON.stringify)(record),
  );
  const args = validate(box, lines.join("\n"));
  const [first, ...others] = SETTINGS.map(([threads]) =>
    box.answers(1, [...args, "--threads", threads]),
  );
  const spoilt = [...lines.keys()].filter(isSpoilt).map((index) => index + 1);
  assert.deepEqual(
    first.problems.map(({ line }) => line),
    spoilt,
  );
  for (const other of others) assert.deepEqual(other, first);
});

scenario("line breaks on and around a chunk's edge lose no line", (box) => {
  let text = "";
  for (const [index, offset] of [-2, -1, 0, 1, 2, 3].entries()) {
    const line = JSON.stringify(observation(index, { model: "" }));
    const room = CHUNK * (index + 1) + offset - Buffer.byteLength(text + line) - 2;
    text += `${line}${" ".repeat(room)}\r\n`;
  }
  const args = validate(box, text + toLines([observation(9, { model: "" })]));
  for (const [threads] of SETTINGS) {
    const { problems } = box.answers(1, [...args, "--threads", threads]);
    assert.deepEqual(
      problems.map(({ line, pointer }) => line + pointer),
      [1, 2, 3, 4, 5, 6, 7].map((line) => `${line}/model`),
    );
  }
});
