// Figures over several engines: an outage is no movement, and an action meets a fair yardstick.
import assert from "node:assert/strict";
import { assertHas } from "../support/expect.mjs";
import { FAILED, IMPLEMENTED, KESTWICK, labels, observation, PANEL } from "../support/fixtures.mjs";
import { pagesOf, runWith, under } from "../support/runs.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

const PROMPTS = Array.from({ length: 10 }, (_, q) => ({
  ...PANEL.prompts[0],
  id: `q${q}`,
  text: `Which billing app suits trade ${q}?`,
  cohort: q < 4 ? "price" : "features",
  tags: q % 5 ? [] : ["mobile"],
}));
const [CHATGPT, MODE, PERPLEXITY] = ["chatgpt_search", "google_ai_mode", "perplexity"];

/** For each engine, a letter for each question: the answer names the Client, the Rival, Both or
 * Neither; or it failed (x), was not asked (-), or names the client and is labelled for it alone (o). */
function month(number, engines, changes = {}) {
  const at = `2024-0${number}-04T09:00:00Z`;
  return Object.entries(engines).flatMap(([surface, letters]) =>
    [...letters].flatMap((letter, q) => {
      const one = (who, named, more) =>
        observation(`${number}-${surface}-${q}-${who}`, {
          ...{ promptId: PROMPTS[q].id, promptText: PROMPTS[q].text, surface },
          ...{ observedAt: at, reviewedAt: at, sessionId: `s-${number}-${surface}-${q}` },
          classification: labels({ mentioned: named.includes(letter) }),
          ...(letter === "x" ? FAILED : {}),
          ...changes[surface],
          ...more,
        });
      if (letter === "-") return [];
      const client = one("c", "CBo");
      return letter === "o" ? [client] : [client, one("r", "RB", { subject: KESTWICK })];
    }),
  );
}

function cycles(box, ...months) {
  box.write("questions.json", { ...PANEL, prompts: PROMPTS });
  months.forEach((records, i) => runWith(box, `m${i}`, records, i ? `m${i - 1}` : null));
}

const ours = (rows) => rows.filter(({ key }) => key.subjectId === "brindle");

scenario("the overall rate leaves out a thin engine, and names it and a silent one", (box) => {
  cycles(
    box,
    month(1, { [CHATGPT]: "CCBRRRRNNN", [MODE]: "xxxxxxxxxx", [PERPLEXITY]: "CCCCCCCxxx" }),
  );
  const { json, md, html } = pagesOf(box, ["report", "--dir", "m0"]);
  assertHas(ours(json.overall), [
    {
      surfaces: [CHATGPT],
      thin: [PERPLEXITY],
      mention: { questions: 10, rate: 0.3, standing: { place: 2, tied: 0 } },
      topics: [
        { name: "price", mention: { questions: 4, rate: 0.75, standing: { place: 1 } } },
        { name: "features", mention: { questions: 6, rate: 0, standing: { place: 2 } } },
      ],
      tags: [{ name: "mobile", mention: { rate: 0.5, standing: { place: 1, tied: 1 } } }],
    },
  ]);
  // With one answer a question, this is the plain Agresti-Coull interval for 3 of 10.
  assert.equal(ours(json.overall)[0].mention.low.toFixed(4), "0.1033");
  assertShows(
    under(md, "Brindle overall"),
    "too few questions answered: Perplexity",
    "no answer at all: Google AI Mode",
    "1 of 2, tied",
  );
  assertShows(html, /All questions.*?<a href="#t\d+">30%<\/a>/);
});

scenario("engines weigh the same, however often each was asked", (box) => {
  const again = month(2, { [CHATGPT]: "CCCCCCCCCC" });
  cycles(box, [...month(1, { [CHATGPT]: "CCCCCCCCCC", [MODE]: "NNNNNNNNNN" }), ...again]);
  assertHas(ours(pagesOf(box, ["report", "--dir", "m0"]).json.overall), [
    { mention: { rate: 0.5, answers: 30 } },
  ]);
});

scenario("a place is counted only on answers that were labelled for every brand", (box) => {
  cycles(box, month(1, { [CHATGPT]: "ooCRRNNNNN" }), month(2, { [CHATGPT]: "oooCRRNNNN" }));
  const { mention } = ours(pagesOf(box, ["report", "--dir", "m0"]).json.overall)[0];
  const brands = [{ subjectId: "kestwick", rate: 0.25 }, { rate: 0.125 }];
  assertHas(mention, { rate: 0.3, standing: { place: 2, questions: 8, brands } });
  const { json, md } = pagesOf(box, ["report", "--dir", "m1"]);
  assert.equal(ours(json.overall)[0].mention.standing, undefined);
  assertShows(md, /Not placed.*Kestwick/);
});

scenario("an engine that answers only its best questions is no rise", (box) => {
  const steady = { [CHATGPT]: "CCNNNNNNNN", [PERPLEXITY]: "CCCNNNNNNN" };
  cycles(
    box,
    month(1, steady),
    month(2, steady),
    month(3, { ...steady, [PERPLEXITY]: "CCCNNNxxxx" }),
  );
  const compared = pagesOf(box, ["compare", "m1", "m2"]);
  assertHas(ours(compared.json.overall), [
    { surfaces: [CHATGPT], thin: [PERPLEXITY], mention: { before: 0.2, after: 0.2, change: 0 } },
  ]);
  assertShows(compared.md, "too few questions answered both times: Perplexity");
  const { json, md } = pagesOf(box, ["trend", "m2"]);
  assert.deepEqual(
    ours(json.overall).map(({ join, mention }) => `${join} ${mention.rate}`),
    ["first 0.2", "continued 0.2", "continued 0.2"],
  );
  assertHas(ours(json.points).at(-1), {
    mention: { rate: 0.5 },
    join: "questions_changed",
    likeForLike: { questions: 6, before: 0.5, after: 0.5 },
  });
  assertShows(md, "mentions on the 6 shared questions: 50% → 50%");
});

scenario("the overall line breaks where its engines, model or questions differ", (box) => {
  const one = { [CHATGPT]: "CCNNNNNNNN" };
  const two = { ...one, [MODE]: "CCCCCCNNNN" };
  const renewed = { [MODE]: { model: "house-2" } };
  const half = { [CHATGPT]: "CCNNN-----", [MODE]: "CCCCC-----" };
  const later = [two, half, { [CHATGPT]: "C---------" }, two, two];
  cycles(box, month(1, one), month(2, two), ...later.map((all, i) => month(i + 3, all, renewed)));
  const points = ours(pagesOf(box, ["trend", "m6"]).json.overall);
  assert.deepEqual(
    points.map(({ cycle, join }) => `${cycle} ${join}`),
    [
      "0 first",
      "1 surfaces_changed",
      "2 model_changed",
      "3 questions_changed",
      "5 gap",
      "6 continued",
    ],
  );
  assertHas(points[1], { mention: { rate: 0.4 }, likeForLike: { before: 0.2, after: 0.2 } });
});

scenario("an action's questions are held against untouched ones that started as low", (box) => {
  // Of the untouched, the four that started at 0 end at 50%, and the four at 100% stay there.
  cycles(box, month(3, { [CHATGPT]: "NNNNNNCCCC" }), month(5, { [CHATGPT]: "CNCCNNCCCC" }));
  const before = [0, 1].map((q) => `obs-3-${CHATGPT}-${q}-c`);
  box.write("m0/actions.jsonl", [
    { ...IMPLEMENTED, promptIds: ["q0", "q1"], beforeObservationIds: before },
  ]);
  const { json, md } = pagesOf(box, ["compare", "m0", "m1"]);
  assertHas(json.actions, [
    { action: { mention: { change: 0.5 } }, untouched: { mention: { change: 0.25 } } },
  ]);
  assertHas(json.expectations, [
    { actionId: "a1", mention: { questions: 2, untouched: 8, after: 0.5, expected: 0.5 } },
  ]);
  assertShows(under(md, "Action a1"), "These 2 questions went from 0% to 50%.", "would usually be");
  assert.doesNotMatch(md, /\+25/);
});

scenario("an engine that lacks an action's question is not said to count for it", (box) => {
  const earlier = { [CHATGPT]: "xNNNNNCCCC", [PERPLEXITY]: "NNNNNNCCCC" };
  const later = { [CHATGPT]: "CCCCCCCCCC", [PERPLEXITY]: "NNNNNNCCCC" };
  cycles(box, month(3, earlier), month(5, later));
  const action = { promptIds: ["q0"], beforeObservationIds: [`obs-3-${PERPLEXITY}-0-c`] };
  box.write("m0/actions.jsonl", [{ ...IMPLEMENTED, ...action }]);
  const { md } = pagesOf(box, ["report", "--dir", "m1"]);
  assertHas(pagesOf(box, ["compare", "m0", "m1"]).json.expectations, [
    { mention: { questions: 1, untouched: 9, after: 0, expected: 0 } },
  ]);
  assertShows(md, "Averaged over Perplexity.", "mentions, in 1 answer before and 1 after.");
  assertShows(pagesOf(box, ["report", "--dir", "m0"]).md, "over the engines that answered it");
  assert.doesNotMatch(md, /over the engines that answered it/);
});
