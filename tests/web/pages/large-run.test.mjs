// What keeps a large run quick. Nothing here is timed.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ANSWERS, search } from "../../support/answers.mjs";
import * as cycle from "../../support/cycle.mjs";
import { PRELOAD } from "../../support/faults.mjs";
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

async function amend(bench, id, subject, labels, more) {
  const address = `/run/run/answer/${id}/${subject}`;
  const [, stamp] = /name="stamp" value="(\w+)"/.exec((await bench.request(address)).text);
  const form = { ...SIGNED, stamp, subject, ordered: "no", ...more };
  for (const label of labels) form[label] = subject;
  const { status, text } = await bench.request(address, { form });
  assert.equal(status, 303, text);
}

const voidAnswer = (bench, id, options) =>
  bench.request(`/run/run/answer/${id}`, { form: { ...SIGNED, void: "yes" }, ...options });

const bytesRead = (bench) =>
  Number(/rchar: (\d+)/.exec(fs.readFileSync(`/proc/${bench.process.pid}/io`, "utf8"))[1]);

const recordsIn = (box, name) =>
  box
    .read(name)
    .match(/{.*}/g)
    .map((line) => JSON.parse(line));

/** What a workbench that has kept up shows is what a new one does. */
async function assertLevel(box, serve, bench, ids) {
  await bench.request(`${ANSWERS}?q=plumber`);
  const query = "SELECT id, mentioned, recommended FROM observations ORDER BY id";
  assert.deepEqual(
    box.spawn("sqlite3", ["-readonly", "run/index.sqlite", query]).stdout.trim().split("\n"),
    recordsIn(box, LOG)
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
  assert.equal((await voidAnswer(bench, ids[1])).status, 303);
  assert.equal(box.read(LOG), kept.join("\n"));
  await assertLevel(box, serve, bench, [ids[0], ...ids.slice(2)]);

  // With white space around it, a record is not all of its line.
  fs.writeFileSync(box.path(LOG), box.read(LOG).replaceAll("\n", "\r\n"));
  await amend(bench, ids[0], "brindle", []);
  await assertLevel(box, serve, bench, [ids[0], ...ids.slice(2)]);
  box.accepts(["validate", ...cycle.IN_RUN]);
});

/** A workbench whose corrections `whileHeld` can keep from syncing or reading their new copies. */
async function serveHolding(box, serve) {
  fs.mkdirSync(box.path("hold"));
  const bench = await serve("run", { ...PRELOAD, FAULT_HOLD: box.path("hold") });
  async function whileHeld(operation, correct, meanwhile) {
    box.remove("hold/held");
    box.write(`hold/${operation}`, "");
    const correcting = correct();
    try {
      for (let waits = 0; !fs.existsSync(box.path("hold/held")); waits++) {
        assert.ok(waits < 6000, "the correction wrote no copy ahead");
        await sleep(5);
      }
      await meanwhile(correcting);
    } finally {
      box.remove(`hold/${operation}`);
    }
    return correcting;
  }
  return { bench, whileHeld };
}

const answerIds = (box, name = LOG) => [
  ...new Set(recordsIn(box, name).map(({ id }) => id.split("/")[0])),
];
const save = async (bench, id) => {
  const { text } = await bench.request(`${REVIEW}/${id}`);
  assert.equal((await acceptShown(bench, text)).status, 303);
};

/** The index takes back an answer that it had dropped, and is not made anew. */
async function assertRestoredInIndex(box, bench, id, word) {
  const index = fs.openSync(box.path("run/index.sqlite"));
  assert.equal((await bench.request(`/run/run/voided/${id}`, { form: SIGNED })).status, 303);
  assert.equal((await search(bench, word)).length, 1);
  assert.equal(fs.fstatSync(index).nlink, 1);
  fs.closeSync(index);
}

workbenchScenario("pages and saves go on while a correction is written", async (box, serve) => {
  startWithAnswers(box, 6);
  const ids = answerIds(box, "run/captures.jsonl");
  const { bench, whileHeld } = await serveHolding(box, serve);
  for (const id of ids.slice(0, 3)) await save(bench, id);
  const padding = `${" ".repeat(1 << 16)}\n`.repeat(64);
  fs.appendFileSync(box.path(LOG), padding);
  await bench.request(`${ANSWERS}?q=plumber`);

  let before = 0;
  await whileHeld(
    "sync",
    () => amend(bench, ids[0], "brindle", ["mentioned"], { "tone-brindle": "mixed" }),
    async () => {
      await save(bench, ids[3]);
      for (const name of ["amendments", "tones"])
        assert.ok(!fs.existsSync(box.path(`run/${name}.jsonl`)));
      before = bytesRead(bench);
    },
  );
  assert.ok(bytesRead(bench) - before < padding.length / 2, "the journal was copied again");
  assert.equal(recordsIn(box, LOG)[0].classification.mentioned, true);
  assert.equal(box.readRecords("run/tones.jsonl").length, 1);
  assert.deepEqual(answerIds(box), ids.slice(0, 4));

  // The copy is read once, and neither the void nor the next search reads the journal again.
  const voided = await whileHeld(
    "read",
    () => voidAnswer(bench, ids[1]),
    async () => {
      assert.deepEqual(await search(bench, "number2"), [ids[1]]);
      await save(bench, ids[4]);
      cycle.capture(box, `${cycle.OFFERS_BRINDLE} Answer number7.`);
      before = bytesRead(bench);
    },
  );
  assert.equal(voided.status, 303);
  assert.deepEqual(await search(bench, "number2"), []);
  assert.ok(bytesRead(bench) - before < 1.5 * padding.length, "the journal was read again");
  assert.deepEqual(await search(bench, "number5"), [ids[4]]);
  assert.equal((await search(bench, "number7")).length, 1);
  assert.deepEqual(answerIds(box), [ids[0], ...ids.slice(2, 5)]);
  await assertRestoredInIndex(box, bench, ids[1], "number2");
  await assertLevel(box, serve, bench, answerIds(box));
  box.accepts(["verify", ...cycle.IN_RUN]);
});

workbenchScenario("a correction is decided by what stands when it commits", async (box, serve) => {
  startWithAnswers(box, 7);
  const ids = answerIds(box, "run/captures.jsonl");
  const { bench, whileHeld } = await serveHolding(box, serve);
  for (const id of ids.slice(0, 6)) await save(bench, id);
  const voidWhile = async (id, meanwhile) =>
    (await whileHeld("sync", () => voidAnswer(bench, id), meanwhile)).status;
  const voidElsewhere = (id) =>
    box.accepts(["void", id, "--reviewer", REVIEWER, "--reason", "A slip", ...cycle.IN_RUN]);

  // A review of the very answer goes with it.
  assert.equal(await voidWhile(ids[6], () => save(bench, ids[6])), 303);
  assert.deepEqual(answerIds(box), ids.slice(0, 6));

  // Other corrections, from a command and from a page, all stand.
  let second;
  const status = await voidWhile(ids[0], () => {
    voidElsewhere(ids[1]);
    second = voidAnswer(bench, ids[2]);
  });
  assert.deepEqual([status, (await second).status], [303, 303]);
  assert.deepEqual(answerIds(box), ids.slice(3, 6));
  assert.ok((await voidWhile(ids[3], () => voidElsewhere(ids[3]))) >= 400);

  // The workbench opens the run anew meanwhile.
  const reopen = async () => {
    fs.utimesSync(box.path("run/run.json"), 1, 1);
    await bench.request(REVIEW);
  };
  assert.equal(await voidWhile(ids[4], reopen), 303);
  await assertLevel(box, serve, bench, [ids[5]]);

  // Stopped before it commits, it leaves nothing.
  const state = () => [fs.readdirSync(box.path("run")), box.read(LOG)];
  const before = state();
  const headers = { "sec-fetch-mode": "navigate", prefer: "wait=0" };
  const waiting = await whileHeld(
    "sync",
    () => voidAnswer(bench, ids[5], { headers }),
    async (correcting) => {
      const ticket = (await correcting).headers.location.split("=").at(-1);
      await bench.request(`/job/${ticket}`, { form: { stop: "yes" }, headers });
    },
  );
  assert.match((await bench.request(waiting.headers.location)).text, /was stopped before its end/);
  assert.deepEqual(state(), before);
  box.accepts(["verify", ...cycle.IN_RUN]);
});
