// Past 5,000 answers only a sample of the texts is read, and every source is still counted.
import assert from "node:assert/strict";
import { report } from "../../support/commands.mjs";
import * as fixtures from "../../support/fixtures.mjs";
import { scenario } from "../../support/sandbox.mjs";

const { control, FAILED, KESTWICK, MENTIONED, NO_OVERVIEW, observation } = fixtures;
const ANSWERS = 6000;
const PAGES = 7;

/** Together they are more than a spool keeps in memory. */
const longLink = (number) => `https://guides.example/${number % PAGES}/${"long-".repeat(160)}`;

function answer(number) {
  return observation(number, {
    ...MENTIONED,
    rawResponse: number < ANSWERS / 4 ? "Brindle, or Kestwick." : "Kestwick, or Brindle.",
    sourceUrls: [longLink(number), ...(number % 3 ? [] : ["HTTP://WWW.Kestwick.example/é"])],
  });
}

scenario("a large journal has all its sources counted, with or without temporary space", (box) => {
  const args = report(box, [
    observation(-1, FAILED),
    observation(-2, control(true)),
    ...Array.from({ length: ANSWERS }, (_, number) => answer(number)),
    observation(-3, { ...NO_OVERVIEW, subject: KESTWICK }),
  ]);
  box.accepts(args);
  const written = box.read("out/report.json");
  const { rivals, sources } = JSON.parse(written);
  const counts = Object.fromEntries(sources.pages.map(({ page, answers }) => [page, answers]));
  assert.equal(counts["kestwick.example/é"], ANSWERS / 3);
  assert.deepEqual(Object.values(counts).slice(1), [858, 857, 857, 857, 857, 857, 857]);
  // The search with no overview is in the sample, and has no text.
  assert.deepEqual(rivals.orderAnswers, { read: 4999, unplaced: 0, unread: 1001 });
  const { namedFirst } = rivals.orderOfMention.find(({ key }) => key.subjectId === "brindle");
  assert.deepEqual([namedFirst.of, namedFirst.rate.toFixed(3)], [4999, "0.250"]);

  box.remove("out");
  box.accepts([...args, "--threads", "1"], { env: { TMPDIR: box.path("absent") } });
  assert.equal(box.read("out/report.json"), written);
});
