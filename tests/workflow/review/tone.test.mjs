import assert from "node:assert/strict";
import { acceptSuggestions, IN_RUN, SIGNED } from "../../support/cycle.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { CHEAP, SLOW, startJudged, toneLines } from "../../support/tones.mjs";

function report(box, ...flags) {
  const { out } = box.accepts(["report", ...IN_RUN, ...flags]);
  const { tone } = box.readJson(`${out}/report.json`);
  return { tone, text: box.read(`${out}/report.md`) };
}

const countsOf = ({ mentions, reviewed, machine, tones }) => [
  [mentions, reviewed, machine],
  tones && Object.values(tones).map(({ answers }) => answers),
];
const reasonsOf = (reasons) => reasons.map(({ topic, answers }) => `${topic} ${answers}`);

scenario("a judge's tones are counted as a machine's, with its reasons", (box) => {
  const ids = startJudged(box);
  acceptSuggestions(box);
  const { tone, text } = report(box);
  const [own, rival] = tone;
  assert.deepEqual(countsOf(own), [
    [3, 0, 2],
    [1, 0, 1, 0],
  ]);
  assert.deepEqual(countsOf(rival), [
    [3, 0, 1],
    [0, 0, 0, 1],
  ]);
  assert.deepEqual(
    [own.judged, reasonsOf(own.reasonsFor), reasonsOf(own.reasonsAgainst)],
    [2, ["price 2"], ["support 1"]],
  );
  assert.deepEqual(own.reasonsFor[0].quote, { text: CHEAP, observationId: `${ids[0]}/brindle` });
  assertShows(
    text,
    "The tone is known for 2 of 3 mentions: 1 positive, 1 mixed.",
    "Tones reviewed: 0. Given by a machine: 2.",
    "In favour, as a machine read them: Price (2 answers).",
    `“${SLOW}”`,
    "Against: Support",
    /Reasons against +\| +Brindle +\| +Kestwick/,
  );
  const open = report(box, "--public");
  assertShows(open.text, "1 positive, 1 mixed");
  assert.doesNotMatch(open.text + JSON.stringify(open.tone), /cheap|is slow|is dear/);

  box.remove("run/judgements.jsonl");
  const bare = report(box);
  assert.equal(bare.tone, undefined);
  assertShows(bare.text, "neither a reviewer nor a judge has given", "in similar words in 3");
});

function assertVerifies(box) {
  box.accepts(["bundle", ...IN_RUN, "--out", "run.zip"]);
  box.accepts(["verify", "run.zip"]);
  box.write("run/tones.jsonl", box.read("run/tones.jsonl").replace(SLOW, "it is free"));
  box.refuses(["verify", "run"], { rule: "tone-not-extract" });
}

scenario("a reviewed tone stands over the judge's, for as long as its mention does", (box) => {
  const ids = startJudged(box);
  acceptSuggestions(box);
  const amending = (at, ...flags) => ["amend", ids[at], ...flags, ...SIGNED, ...IN_RUN];
  const amend = (...args) => box.accepts(amending(...args)).amended;
  const observations = box.read("run/observations.jsonl");
  assert.equal(amend(0, "--tone=positive"), true);
  assert.equal(amend(0, "--tone=positive"), false);
  amend(1, "--tone=negative");
  amend(2, "--tone=neutral", "--extract=Brindle is cheap");
  box.refuses(amending(2, "--extract=It is free"), { rule: "tone-not-extract" });
  box.refuses(amending(2, "--mentioned=no", "--recommended=no", "--tone=mixed"), {
    rule: "tone-unmentioned",
  });
  assert.deepEqual(toneLines(box), [
    `brindle positive ${CHEAP}`,
    "brindle negative",
    "brindle neutral Brindle is cheap",
  ]);
  assert.equal(box.read("run/observations.jsonl"), observations);
  assert.deepEqual(countsOf(report(box).tone[0]), [
    [3, 3, 0],
    [1, 1, 0, 1],
  ]);

  amend(1, "--mentioned=no", "--recommended=no");
  box.accepts(["void", ids[2], ...SIGNED, ...IN_RUN]);
  const [own] = report(box).tone;
  assert.deepEqual(
    [countsOf(own), own.reasonsAgainst],
    [
      [
        [1, 1, 0],
        [1, 0, 0, 0],
      ],
      [],
    ],
  );
  amend(1, "--mentioned=yes");
  amend(0, "--tone=unreviewed");
  assert.deepEqual(countsOf(report(box).tone[0]), [
    [2, 0, 2],
    [1, 0, 1, 0],
  ]);

  amend(0, "--tone=mixed", `--extract=${SLOW}`);
  assertVerifies(box);
});
