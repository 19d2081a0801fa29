// Lists of questions as people and their tools keep them.
import assert from "node:assert/strict";
import { assertHas } from "../../support/expect.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { findProblem, scenario } from "../../support/sandbox.mjs";

const BRAND = ["--brand", "Brindle", "--domain", "brindle.example"];

function make(box, lines, flags = BRAND) {
  box.remove("new.json");
  const file = box.write("in.txt", lines.join("\n"));
  const { problems, diff } = box.accepts(["panel", "new", file, "--out", "new.json", ...flags]);
  const { prompts } = box.readJson("new.json");
  return { problems, diff, prompts, each: (name) => prompts.map((prompt) => prompt[name]) };
}

const revise = (box, lines) =>
  make(box, lines, ["--from", box.write("old.json", box.read("new.json"))]);

scenario("a keyword tool's intents become ours, and an unknown one a tag", (box) => {
  const made = make(box, [
    "Primary keyword,Search intent",
    'billing rules,"Informational, Commercial"',
    "billing portal login,Navigational",
    "brindle login,N",
    'cheap billing app,"Non-branded, Transactional"',
    "billing jokes,Errand",
  ]);
  const intents = ["informational", "informational", "identity", "commercial", "commercial"];
  assert.deepEqual(made.each("intent"), intents);
  assert.deepEqual(made.prompts[4].tags, ["Errand"]);
  findProblem(made, { severity: "warning", line: 6, shows: "Errand" });
});

scenario("a lone header, a heading and a table's rule are no questions", (box) => {
  const asked = ["Which till suits a bakery?", "Which till works offline?"];
  const listed = make(box, ["Buyer questions", ...asked]);
  assert.deepEqual(listed.each("text"), asked);
  findProblem(listed, { severity: "warning", line: 1, shows: "Buyer questions" });
  const table = ["## March", "| No | Buyer question | Topic |", "|--:|:--|---|"];
  const rows = [
    `| 1 | **${asked[0]}** | Tills |`,
    `| 2 | ${asked[1]} | Tills |`,
    "",
    "That is all.",
  ];
  assert.deepEqual(make(box, [...table, ...rows]).each("text"), asked);
  const keywords = ["best till", "job interview questions", "cheap till"];
  assert.deepEqual(make(box, keywords).each("text"), keywords);
});

const SORTED = [
  "query_text,Persona,Category,Topic,Funnel stage,Tags",
  'Which till suits a bakery?,Baker,Retail,Price; Setup,Decision,"solo, price"',
];

scenario("topic, persona, stage and tags are all kept, and carried on", (box) => {
  const kept = { cohort: "Price", persona: "Baker", funnelStage: "Decision" };
  const tags = ["Setup", "Retail", "solo", "price"];
  assertHas(make(box, SORTED).prompts[0], { ...kept, tags });
  assertHas(revise(box, ["Which till suits a bakery?"]).prompts[0], { ...kept, tags });
  const { diff } = revise(box, ["question,tags", "Which till suits a bakery?,new"]);
  assertHas(diff.changes[0], { member: "tags", after: "new" });
});

scenario("a panel whose cohorts are personas keeps them, so that its questions pair", (box) => {
  make(box, ["question,cohort", "Which till suits a bakery?,Baker"]);
  const [prompt] = revise(box, SORTED).prompts;
  assert.deepEqual([prompt.id, prompt.cohort, prompt.tags[0]], ["q1", "Baker", "Price"]);
});

scenario("a frozen panel with a user's own tags still opens", (box) => {
  const prompts = PANEL.prompts.map((prompt) => ({ ...prompt, tags: "a, b", persona: 7 }));
  box.accepts(["init", "--dir", "run", "--panel", box.write("own.json", { ...PANEL, prompts })]);
  box.accepts(["verify", "--dir", "run"]);
});

scenario("each question's language is told, and doubt is said", (box) => {
  const languages = {
    "Welche Kasse eignet sich für eine kleine Bäckerei?": "de",
    "¿Qué caja registradora conviene a una panadería?": "es",
    "Quale registratore di cassa è adatto a un panificio?": "it",
    "Quelle caisse choisir ?": "fr",
    "Which till suits a small bakery?": "en",
  };
  assert.deepEqual(make(box, Object.keys(languages)).each("language"), Object.values(languages));
  const french = make(box, [
    "Quelle caisse choisir pour une petite boulangerie ?",
    "Combien coûte une caisse enregistreuse ?",
    "tpe sumup",
  ]);
  assert.deepEqual(french.each("language"), ["fr", "fr", "fr"]);
  findProblem(french, { severity: "warning", shows: "unsure for 1 question, on line 3" });
});

scenario("a list that a chatbot wrote gives its questions alone", (box) => {
  const made = make(box, [
    "# Prompts",
    "Here are some:",
    "## Choosing",
    "1. Which [till](https://tills.example/a) suits a bakery?",
    "2. Which till works offline?",
    "**Pricing**",
    "- Which till is cheapest?",
    "Ask me for more!",
  ]);
  const endings = ["suits a bakery?", "works offline?", "is cheapest?"];
  assert.deepEqual(
    made.each("text"),
    endings.map((ending) => `Which till ${ending}`),
  );
  findProblem(made, { severity: "warning", line: 6, shows: "Pricing" });
});
