import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  SIGNED,
  startCycle,
} from "../../support/cycle.mjs";
import { observation, PLANS_URL } from "../../support/fixtures.mjs";
import { sha256 } from "../../support/full-run.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const VOIDED = "/run/run/voided";
const captures = (box) => box.readRecords("run/captures.jsonl");
const words = ({ text }) => text.replace(/<[^>]+>/g, "").replace(/\s+/g, " ");

workbenchScenario("a voided answer is found, shown and restored once", async (box, serve) => {
  startCycle(box);
  const answer = capture(box, OFFERS_BRINDLE);
  const failure = capture(box, null, { prompt: "buy-2", outcome: "failed", reason: "Blank" });
  acceptSuggestions(box);
  const imported = observation(1, { id: "old/1", rawResponse: "An imported answer." });
  box.accepts(["import", "--input", box.write("old.jsonl", [imported]), ...IN_RUN]);
  for (const { id } of [answer, failure, imported]) box.accepts(["void", id, ...SIGNED, ...IN_RUN]);
  const bench = await serve();
  const read = async (address) => words(await bench.request(address));
  const restore = (id, reviewer = "Second Reader") =>
    bench.request(`${VOIDED}/${encodeURIComponent(id)}`, { form: { reviewer } });
  for (const from of ["answers", `answer/${answer.id}`])
    assertShows((await bench.request(`/run/run/${from}`)).text, `href="${VOIDED}`);
  assertShows(await read(VOIDED), "3 answers were voided", /by Test Reviewer on .* UTC: A slip/);
  assertShows(await read(`${VOIDED}/${answer.id}`), "I recommend Brindle", "Restore the answer");
  assertShows(await read(`${VOIDED}/old%2F1`), "An imported answer.", "import its file again");
  assert.equal((await bench.request(`${VOIDED}/c-unknown`)).status, 404);

  const newer = capture(box, OFFERS_KESTWICK, { at: "2024-03-05T09:00:00Z" });
  assertShows(words(await restore(answer.id)), "has been answered again since");
  box.accepts(["void", newer.id, ...SIGNED, ...IN_RUN]);
  for (const refused of [[answer.id, " "], [imported.id], ["c-unknown"]])
    assert.equal((await restore(...refused)).status, 422);
  for (const { id } of [answer, failure])
    assert.deepEqual([(await restore(id)).status, (await restore(id)).status], [303, 422]);

  const [again] = captures(box);
  assert.deepEqual({ ...again, id: answer.id, limitations: answer.limitations }, answer);
  assertShows(again.limitations.at(-1), /Test Reviewer voided this .* Second Reader restored it/);
  assertShows(await read(`/run/run/answer/${again.id}`), "It awaits review");
  assert.equal((await read(VOIDED)).match(/Restored since/g).length, 2);
  box.accepts(["verify", ...IN_RUN]);
});

workbenchScenario("a history says what changed, and who first reviewed", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  acceptSuggestions(box);
  const fact = (claim) => ({
    id: "f1",
    claim,
    category: "feature",
    verdict: "correct",
    referenceUrls: [PLANS_URL],
    referenceVersion: "v2",
    checkedAt: "2024-03-05T09:00:00Z",
    evidenceRefs: [PLANS_URL],
  });
  const bench = await serve();
  for (const [reviewer, claim] of [
    ["Second", "for a plumber"],
    ["Third", "I recommend Brindle"],
  ]) {
    const stamp = sha256(box.read("run/observations.jsonl").split("\n")[0]);
    const labels = { subject: "brindle", mentioned: "brindle", cited: "brindle" };
    const form = {
      ...labels,
      "fact-brindle": JSON.stringify(fact(claim)),
      reviewer,
      stamp,
      reason: "A slip",
    };
    assert.equal((await bench.request(`/run/run/answer/${id}/brindle`, { form })).status, 303);
  }
  box.accepts(["subject", "edit", "kestwick", "--domain=kestwick.test", "--reviewer=A", ...IN_RUN]);
  assertShows(
    words(await bench.request(`/run/run/answer/${id}`)),
    /Before The claim “for a plumber” \(feature\) is correct[^“]* Now The claim “I recommend Brindle”/,
    /Third, [^:]+:\d\d UTC: A slip The review before this was by Second/,
    /Before Recommended .*Now Not recommended/,
    /Second, [^:]+:\d\d UTC: A slip First reviewed by Test Reviewer, \d+ \w+ \d{4}/,
    "Before The brand is Kestwick, at kestwick.example Now The brand is Kestwick, at kestwick.test",
  );
});
