// What keeps a large run quick. Nothing here is timed.
import assert from "node:assert/strict";
import fs from "node:fs";
import { ANSWERS, search } from "../../support/answers.mjs";
import * as cycle from "../../support/cycle.mjs";
import { acceptShown, REVIEW, REVIEWER, shownAddress } from "../../support/reviewing.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const LOG = "run/observations.jsonl";

function startWithAnswers(box, count) {
  cycle.startCycle(box);
  for (let number = 1; number <= count; number++)
    cycle.capture(box, `${cycle.OFFERS_BRINDLE} Answer number${number}.`);
}

/** Saves the next review, and gives its address. */
async function reviewNext(bench) {
  const { text } = await bench.request(REVIEW);
  assert.equal((await acceptShown(bench, text)).status, 303);
  return shownAddress(text);
}

async function undo(bench, address) {
  const { status } = await bench.request(address, { form: { reviewer: REVIEWER, undo: "yes" } });
  assert.equal(status, 303);
}

workbenchScenario("an undo only cuts the journal's end, if nobody reads it", async (box, serve) => {
  startWithAnswers(box, 4);
  const bench = await serve();
  const state = () => [box.read(LOG), fs.statSync(box.path(LOG)).ino];
  const first = await reviewNext(bench);
  const afterFirst = state();
  const second = await reviewNext(bench);
  const afterSecond = state();
  const third = await reviewNext(bench);
  assert.equal((await bench.request("/run/run/brief")).status, 200);
  await undo(bench, third);
  assert.deepEqual(state(), afterSecond);
  await undo(bench, second);
  assert.deepEqual(state(), afterFirst);
  assert.equal(box.readRecords("run/amendments.jsonl").length, 4);
  assert.match((await bench.request(REVIEW)).text, /3 answers to review/);

  assert.deepEqual([await reviewNext(bench), await reviewNext(bench)], [second, third]);
  await bench.request(REVIEW);
  const indexed = ["-readonly", "run/index.sqlite", "SELECT id FROM observations ORDER BY n"];
  assert.deepEqual(
    box.spawn("sqlite3", indexed).stdout.trim().split("\n"),
    box.readRecords(LOG).map(({ id }) => id),
  );

  // Another process follows the journal, so the bytes that it holds must stay as they are.
  const other = await serve();
  assert.match((await other.request(REVIEW)).text, /1 answer to review/);
  const [before] = state();
  const held = fs.openSync(box.path(LOG));
  await undo(bench, third);
  assert.equal(fs.readFileSync(held, "utf8"), before);
  fs.closeSync(held);
  assert.match((await other.request(REVIEW)).text, /2 answers to review/);

  await undo(bench, first);
  assert.deepEqual(
    box.readRecords(LOG).map(({ id }) => `${REVIEW}/${id.split("/")[0]}`),
    [second, second],
  );
  box.accepts(["validate", ...cycle.IN_RUN]);
});

workbenchScenario("a browser gets its pages while the index is made", async (box, serve) => {
  startWithAnswers(box, 2);
  const path = box.path("run/captures.jsonl");
  fs.appendFileSync(path, `${" ".repeat(1 << 16)}\n`.repeat(256));
  /** The first page of a new server, for a browser that waits for nothing. */
  async function firstPage(address) {
    const bench = await serve();
    const headers = { "sec-fetch-mode": "navigate", prefer: "wait=0" };
    let page = await bench.request(address, { headers });
    const ticket = page.headers.location;
    while (page.status === 202 || page.status === 303) page = await bench.request(ticket);
    assert.equal(page.status, 200);
    return { bench, text: page.text };
  }

  const review = await firstPage(REVIEW);
  assert.match(review.text, /The order of review is not ready yet/);
  assert.match(review.text, /2 answers to review/);
  assert.equal((await acceptShown(review.bench, review.text)).status, 303);
  assert.doesNotMatch((await review.bench.request(REVIEW)).text, /not ready/);

  assert.match((await firstPage(ANSWERS)).text, /2 answers/);
  const searched = await firstPage(`${ANSWERS}?q=number2`);
  assert.match(searched.text, /Search is not ready yet.*href="[^"]*q=number2/s);
  assert.doesNotMatch(searched.text, /\d answers?/);
  assert.equal((await search(searched.bench, "number2")).length, 1);
});

const SIGNED = { reviewer: REVIEWER, reason: "A slip" };

async function amend(bench, id, subject, labels) {
  const address = `/run/run/answer/${id}/${subject}`;
  const [, stamp] = /name="stamp" value="(\w+)"/.exec((await bench.request(address)).text);
  const form = { ...SIGNED, stamp, subject, ordered: "no" };
  for (const label of labels) form[label] = subject;
  const { status, text } = await bench.request(address, { form });
  assert.equal(status, 303, text);
}

const bytesRead = (bench) =>
  Number(/rchar: (\d+)/.exec(fs.readFileSync(`/proc/${bench.process.pid}/io`, "utf8"))[1]);

/** What a workbench that has kept up shows is what a new one does. */
async function assertLevel(box, serve, bench, ids) {
  await bench.request(`${ANSWERS}?q=plumber`);
  const query = "SELECT id, mentioned, recommended FROM observations ORDER BY id";
  assert.deepEqual(
    box.spawn("sqlite3", ["-readonly", "run/index.sqlite", query]).stdout.trim().split("\n"),
    box
      .read(LOG)
      .match(/{.*}/g)
      .map((line) => JSON.parse(line))
      .map(({ id, classification: labels }) => `${id}|${+labels.mentioned}|${+labels.recommended}`)
      .sort(),
  );
  const fresh = await serve();
  const counts = ["mention", "recommendation", "citation"].map(
    (metric) => `${ANSWERS}?subjectId=brindle&metric=${metric}&part=count`,
  );
  for (const address of [...counts, ...ids.map((id) => `/run/run/answer/${id}/brindle`)]) {
    const [kept, read] = [await bench.request(address), await fresh.request(address)];
    assert.deepEqual([kept.status, kept.text], [200, read.text], address);
  }
}

workbenchScenario("a correction copies the other lines as they are", async (box, serve) => {
  startWithAnswers(box, 4);
  cycle.acceptSuggestions(box);
  const ids = box.readRecords("run/captures.jsonl").map(({ id }) => id);
  const padding = `${" ".repeat(1 << 16)}\n`.repeat(64);
  fs.appendFileSync(box.path(LOG), padding);
  const others = (...changed) =>
    box
      .read(LOG)
      .split("\n")
      .filter((line) => !changed.some((id) => line.includes(`"${id}/`)));
  const untouched = others(ids[0], ids[2]);
  const bench = await serve();
  const other = await serve();
  for (const each of [bench, other]) await each.request(`${ANSWERS}?q=plumber`);

  const before = bytesRead(bench);
  await amend(bench, ids[2], "brindle", []);
  await amend(bench, ids[0], "brindle", ["mentioned"]);
  await bench.request(`${ANSWERS}?q=plumber`);
  assert.ok(bytesRead(bench) - before < 2.5 * padding.length, "the journal was read again");
  assert.deepEqual(others(ids[0], ids[2]), untouched);
  await assertLevel(box, serve, bench, ids);
  await assertLevel(box, serve, other, ids);

  await amend(bench, ids[2], "brindle", ["mentioned", "recommended"]);
  const kept = others(ids[1]);
  const form = { ...SIGNED, void: "yes" };
  assert.equal((await bench.request(`/run/run/answer/${ids[1]}`, { form })).status, 303);
  assert.equal(box.read(LOG), kept.join("\n"));
  await assertLevel(box, serve, bench, ids.toSpliced(1, 1));

  // With white space around it, a record is not all of its line.
  fs.writeFileSync(box.path(LOG), box.read(LOG).replaceAll("\n", "\r\n"));
  await amend(bench, ids[0], "brindle", []);
  await assertLevel(box, serve, bench, ids.toSpliced(1, 1));
  box.accepts(["validate", ...cycle.IN_RUN]);
});
