// What a digest says.
import assert from "node:assert/strict";
import { addCycle } from "../../support/channels.mjs";
import { capture } from "../../support/cycle.mjs";
import { drawAt, reviewSheet } from "../../support/sample.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const digestOf = (box) => box.accepts(["digest", "--dir", "clients/brindle"]);
const cycle = (box, ...rest) => addCycle(box, "brindle", ...rest);
const percent = (share) => `${Math.round(share * 100)}%`;

scenario("it gives the report's overall rate, the place, and the engines left out", (box) => {
  cycle(box, "03", {
    perplexity: { client: 4, rival: 12 },
    gemini: { client: 8, rival: 12 },
    chatgpt_search: { asked: 6, client: 6 },
    copilot: { failed: true },
  });
  const { text, details } = digestOf(box);
  const { out } = box.accepts(["report", "--dir", "clients/brindle"]);
  const { low, high } = box.readJson(`${out}/report.json`).overall[0].mention;
  assertShows(
    text,
    `On Gemini and Perplexity, Brindle is mentioned in 30% of answers (likely range ${percent(low)} to ${percent(high)}), over 20 questions.`,
    "Among 2 tracked brands it is in place 2. Kestwick leads, with 60%.",
    /too few questions: ChatGPT/,
    /giving no answer: .*Copilot/,
    "no comparison with an earlier cycle: this is the first",
    "A person reviewed every answer",
  );
  const [{ rate, place, thin, change, notable }] = details.mention;
  assert.deepEqual([rate, place, thin, change, notable], [0.3, 2, ["chatgpt_search"], null, false]);
  assert.ok(!box.has("clients/brindle/outbox"));
});

scenario("a change is notable only when its range excludes zero", (box) => {
  cycle(box, "03");
  const usual = "no larger than answers often vary by themselves";
  for (const [month, client, ...shown] of [
    ["04", 5, "from 25% to 25%: 0 points", usual],
    ["05", 7, "from 25% to 35%: +10 points", usual],
    ["06", 17, "+50 points", "a notable rise"],
    ["07", 3, "−70 points", "a notable fall"],
  ]) {
    cycle(box, month, { perplexity: { client } });
    const { text, details } = digestOf(box);
    assertShows(text, ...shown);
    assert.doesNotMatch(text, /no change|unchanged/i);
    const [{ change, notable }] = details.mention;
    assert.equal(notable, change.low > 0 || change.high < 0);
    assert.equal(text.includes("notable"), notable);
  }
});

scenario("an outage or a new model is never told as a movement", (box) => {
  cycle(box, "03", { perplexity: { client: 2 }, gemini: { client: 18 } });
  cycle(box, "04", { perplexity: { client: 2 }, gemini: { failed: true } });
  assertShows(
    digestOf(box).text,
    "questions on Perplexity.",
    "from 10% to 10%",
    "no larger than",
    "giving no answer: Gemini",
  );
  cycle(box, "05", { perplexity: { client: 2 }, gemini: { client: 18 } });
  assertShows(digestOf(box).text, "in 50% of answers", "from 10% to 10%", "and only Perplexity");
  cycle(box, "06", { perplexity: { client: 20, model: "house-2" } });
  assertShows(digestOf(box).text, "cannot be compared");
  cycle(box, "07", { perplexity: { failed: true } });
  assert.doesNotMatch(digestOf(box).text, /%|reviewed/);
});

scenario("it marks sample data, and what no person has reviewed", (box) => {
  const dir = cycle(box, "03", undefined, { sample: true });
  capture(box, "Brindle is good.", { dir: `${dir}/03`, prompt: "q1" });
  const first = digestOf(box);
  assertShows(first.text, "Sample data", "Provisional: a program labelled 1 answer that");
  assertShows(first.subject, "sample data");
  assert.deepEqual([first.details.basis, first.details.provisional], ["suggested", true]);
  cycle(box, "04");
  assertShows(digestOf(box).text, "The change is provisional");
});

scenario("after a reviewed sample, it says who checked what", (box) => {
  const dir = `${cycle(box, "03")}/03`;
  for (const text of ["Brindle is good.", "Try Brindle.", "Ask around."])
    capture(box, text, { dir, prompt: "q1" });
  drawAt(box, [0], dir);
  reviewSheet(box, undefined, dir);
  const { text, details } = digestOf(box);
  assertShows(text, "a random sample of 1 was checked by a person", "small sample");
  assert.doesNotMatch(text, /provisional|every answer/i);
  assert.deepEqual([details.basis, details.provisional], ["audited", false]);
});

scenario("a client with no channel, or a run with no client, is told what to do", (box) => {
  box.refuses(["digest", "--send", "--dir", cycle(box, "03")], { shows: "geoloop channel add" });
  box.accepts(["init", "--dir", "alone"]);
  box.refuses(["digest", "--dir", "alone"], { shows: "geoloop client adopt" });
});
