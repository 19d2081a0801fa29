import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  reportOfRun,
  rowOf,
  startCycle,
} from "../../support/cycle.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";

const subject = (...args) => ["subject", ...args, ...IN_RUN];
const ids = (box) => box.accepts(subject("list")).subjects.map(({ id }) => id);

scenario("the panel's brand is the client, and names become ids", (box) => {
  startCycle(box);
  const { subjects } = box.accepts(
    subject("add", "Café & Co", "--domain", "https://WWW.Cafe-Co.example/", "--alias", "CaféCo"),
  );
  assert.deepEqual(subjects[2], {
    id: "cafe-co",
    name: "Café & Co",
    domain: "cafe-co.example",
    aliases: ["CaféCo"],
    otherDomains: [],
    notPhrases: [],
  });
  box.accepts(subject("add", "Brindle", "--domain", "brindle.example", "--not", "brindle coat"));
  assert.deepEqual(ids(box), ["brindle", "kestwick", "cafe-co"]);
  box.accepts(subject("edit", "cafe-co", "--client", "--remove", "CaféCo"));
  assert.deepEqual(ids(box), ["cafe-co", "brindle", "kestwick"]);
  assert.deepEqual(box.readJson("run/subjects.json")[0].aliases, []);
});

scenario("a bad subject is refused, and the list stays", (box) => {
  startCycle(box);
  box.refuses(subject("add", "Other", "--domain", "other.example/shop"), {
    rule: "subject-domain",
  });
  box.refuses(subject("add", "Kestwick", "--domain", "elsewhere.example"), {
    rule: "duplicate-id",
  });
  box.refuses(subject("add", "Other", "--domain", "other.example", "--kind", "bank"), {
    rule: "subject-mismatch",
  });
  box.refuses(subject("edit", "kestwik", "--name", "K"), {
    rule: "subject-unknown",
    shows: 'mean "kestwick"',
  });
  box.refuses(subject("edit", "brindle", "--domain", "b.example"), { rule: "subject-mismatch" });
  assert.deepEqual(ids(box), ["brindle", "kestwick"]);
});

scenario("a late rival is queued alone, and gets the failures", (box) => {
  startCycle(box);
  capture(box, `${OFFERS_BRINDLE} Tarnley is also a good option.`);
  capture(box, null, { outcome: "failed", reason: "Timed out" });
  acceptSuggestions(box);
  box.accepts(subject("add", "Tarnley", "--domain", "tarnley.example"));
  assert.equal(reportOfRun(box).totals.pending, 1);
  const before = box.readRecords("run/observations.jsonl").length;
  acceptSuggestions(box);
  const added = box.readRecords("run/observations.jsonl").slice(before);
  assert.deepEqual(
    added.map((o) => [o.subject.id, o.classification.mentioned]),
    [["tarnley", true]],
  );
  assert.equal(rowOf(reportOfRun(box), "tarnley").errors, 1);
});

scenario("further domains count beside the citation rate, and never in it", (box) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  capture(box, OFFERS_KESTWICK);
  acceptSuggestions(box);
  box.accepts(subject("edit", "brindle", "--other-domain", "brindle-docs.example"));
  const report = reportOfRun(box, "--out", "out");
  const { citation, ownSiteCitation } = rowOf(report, "brindle");
  assert.deepEqual([citation.count, ownSiteCitation.count, ownSiteCitation.of], [1, 2, 2]);
  assert.equal(rowOf(report, "kestwick").ownSiteCitation.rate, null);
  assertShows(box.read("out/report.md"), "Own sites");
});

scenario("a corrected domain amends the citations, when someone signs for it", (box) => {
  startCycle(box);
  capture(box, "Kestwick is a good choice ([K](https://kestwick-app.example/)).");
  acceptSuggestions(box);
  const moving = subject("edit", "kestwick", "--domain", "kestwick-app.example");
  box.exits(2, moving);
  box.accepts([...moving, "--reviewer", "Test Reviewer"]);
  const { key, citation } = rowOf(reportOfRun(box), "kestwick");
  assert.deepEqual([key.subjectDomain, citation.count], ["kestwick-app.example", 1]);
  assert.equal(box.readRecords("run/amendments.jsonl")[0].old.subject.domain, "kestwick.example");
});

scenario("a site or a name that two subjects share is warned of", (box) => {
  startCycle(box);
  const adding = (name, domain, ...flags) =>
    box.accepts(subject("add", name, "--domain", domain, ...flags));
  findProblem(adding("Kest Pay", "pay.kestwick.example"), {
    rule: "likely-slip",
    shows: "one link",
  });
  findProblem(adding("Tarnley", "tarnley.example", "--alias", "BRÏNDLE"), {
    rule: "likely-slip",
    shows: ["one mention", '"brindle"'],
  });
  assert.deepEqual(adding("Wick", "wick.example").problems, []);
});

scenario("a name that is an everyday word is warned of when it is new", (box) => {
  startCycle(box);
  const warns = (args, name) =>
    findProblem(box.accepts(args), { rule: "likely-slip", shows: [name, "everyday word"] });
  warns(subject("add", "Compass Ltd", "--id", "c", "--domain", "c.example"), '"Compass Ltd"');
  warns(subject("edit", "kestwick", "--name", "Remote"), '"Remote"');
  warns(subject("edit", "kestwick", "--alias", "Harvest"), '"Harvest"');
  assert.deepEqual(box.accepts(subject("edit", "c", "--alias", "Compass Till")).problems, []);
  assert.deepEqual(box.accepts(subject("add", "Anker", "--domain", "a.example")).problems, []);

  const brand = ["--brand", "Anker", "--domain", "anker.example", "--language", "de"];
  box.accepts([
    "panel",
    "new",
    box.write("q.txt", "Welche Kasse?\n"),
    "--out",
    "de.json",
    ...brand,
  ]);
  warns(["init", "--dir", "german", "--panel", "de.json"], '"Anker"');
});

scenario("a domain under which many owners have sites is warned of once", (box) => {
  startCycle(box);
  const making = ["panel", "new", box.write("q.txt", "Which till?\n"), "--out", "new.json"];
  for (const [command, shared] of [
    [subject("add", "Tarnley", "--domain", "https://www.co.uk/"), "co.uk"],
    [subject("edit", "kestwick", "--other-domain", "github.io"), "github.io"],
    [[...making, "--brand", "Wick", "--domain", "com.au"], "com.au"],
  ]) {
    const answer = box.accepts(command);
    findProblem(answer, { rule: "likely-slip", shows: `under ${shared}` });
    assert.equal(answer.problems.length, 1);
  }
  assert.deepEqual(box.accepts(subject("add", "Wick", "--domain", "wick.github.io")).problems, []);
});

scenario("a subject is removed, and its observations only when someone signs", (box) => {
  startCycle(box);
  capture(box, OFFERS_KESTWICK);
  acceptSuggestions(box);
  box.accepts(subject("add", "Slip", "--domain", "slip.example"));
  box.accepts(subject("remove", "slip"));
  assert.equal(box.accepts(["status", ...IN_RUN]).pending, 0);
  box.refuses(subject("remove", "brindle"), { rule: "subject-mismatch" });
  box.exits(2, subject("remove", "kestwick"));
  assert.deepEqual(ids(box), ["brindle", "kestwick"]);
  box.accepts(subject("remove", "kestwick", "--reviewer", "Test Reviewer"));
  assert.deepEqual(ids(box), ["brindle"]);
  assert.deepEqual(
    box.readRecords("run/observations.jsonl").map((o) => o.subject.id),
    ["brindle"],
  );
  assert.equal(box.readRecords("run/amendments.jsonl")[0].old.subject.id, "kestwick");
});
