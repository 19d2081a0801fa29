import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  startCycle,
} from "../support/cycle.mjs";
import { assertShows, ROOT, scenario, toLines, WITH_PANEL } from "../support/sandbox.mjs";
import { QUILLON, subject, suggest } from "../support/suggest.mjs";

const FILES = ["--input", "answers.jsonl", "--subjects", "subjects.json"];
const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

scenario("a line for each answer and subject, in order, from standard input", (box) => {
  box.write("subjects.json", JSON.stringify([QUILLON, subject("Tarvik")]));
  const input = toLines([
    { id: "b", text: "Try Tarvik.", engine: "x" },
    { id: "a", text: "" },
  ]);
  const { stdout } = box.exits(0, ["suggest", "--input", "-", "--subjects", "subjects.json"], {
    input,
  });
  assert.deepEqual(
    parseLines(stdout).map((line) => [line.answerId, line.subjectId, line.mentioned]),
    [
      ["b", "Quillon", false],
      ["b", "Tarvik", true],
      ["a", "Quillon", false],
      ["a", "Tarvik", false],
    ],
  );
});

scenario("the subjects are the run's unless named", (box) => {
  box.write("answers.jsonl", [{ id: "a", text: "Try Quillon." }]);
  assertShows(box.exits(2, ["suggest", "--input", "answers.jsonl"]).stderr, "--subjects");
  box.accepts(["init", "--dir", "run", ...WITH_PANEL]);
  box.write("run/subjects.json", JSON.stringify([QUILLON]));
  const { suggestions } = box.accepts(["suggest", "--input", "answers.jsonl", "--dir", "run"]);
  assert.deepEqual(
    suggestions.map((line) => [line.subjectId, line.recommended]),
    [["Quillon", true]],
  );
});

scenario("a faulty file is refused, and no line is printed", (box) => {
  box.write("subjects.json", JSON.stringify([QUILLON]));
  box.write("answers.jsonl", [
    { id: "a", text: "Try Quillon." },
    { id: "b", text: null },
  ]);
  box.refuses(["suggest", ...FILES], { rule: "schema", line: 2, pointer: "/text" });
  assert.equal(box.exits(1, ["suggest", ...FILES]).stdout, "");
  box.write("subjects.json", JSON.stringify([{ ...QUILLON, domain: "not a host" }]));
  box.refuses(["suggest", ...FILES], { rule: "subject-domain" });
  box.write("subjects.json", "[]");
  assertShows(box.exits(2, ["suggest", ...FILES]).stderr, "no subjects");
});

scenario("spans are bytes of the visible text", (box) => {
  const [{ spans }] = suggest(box, ["## Classés\n\n1. **Quillon** : léger\n2. Tarvik"]);
  assert.deepEqual(spans, {
    mentions: [{ start: 9, end: 16, text: "Quillon" }],
    recommendations: [{ start: 9, end: 25, text: "Quillon : léger" }],
    order: [{ start: 0, end: 8, text: "Classés" }],
  });
});

scenario("claims are exact extracts about the subject", (box) => {
  const claims = {
    "Fees rose ([Quillon](https://a.example/Quillon)). **Quillon** costs \\$9 a month. Quillon is nice.":
      ["**Quillon** costs \\$9 a month."],
    "- **Quillon**\n  - Price: \\$4 a seat\n  - Lovely to look at\n- **Tarvik**\n  - Price: $5 a seat":
      ["Price: \\$4 a seat"],
    "Quillon a été fondée à Nantes. Tarvik coûte 8 €. Quillon prend 2,5 %.": [
      "Quillon a été fondée à Nantes.",
      "Quillon prend 2,5 %.",
    ],
    "[Quillon](https://quillon.example) offers R&amp;D credits.": [
      "[Quillon](https://quillon.example) offers R&amp;D credits.",
    ],
    "### Quillon Air (13-inch, 2025)\n\nIt rivals 7Oaks on looks.": [],
    "Does Quillon cost $9? Tarvik costs $3 and works with Quillon.": [],
  };
  const lines = suggest(box, Object.keys(claims));
  assert.deepEqual(
    lines.map((line) => line.claims),
    Object.values(claims),
  );
});

scenario("text that would swamp the Markdown parser is read as plain lines", (box) => {
  const costly = [
    `${"|a".repeat(3000)}|\n${"|-".repeat(3000)}|\n${"x\n".repeat(3000)}`,
    `${"> ".repeat(20000)}deep`,
    "[*a ".repeat(50000),
    `[r]: https://a.example/${"x".repeat(100000)}\n\n${"[r]\n\n".repeat(5000)}`,
  ];
  for (const line of suggest(
    box,
    costly.map((text) => `${text}\n\nQuillon: Try it.`),
  ))
    assert.deepEqual([line.mentioned, line.recommended, line.sure], [true, true, false]);
});

scenario("any mix of markup and cues gives labels that agree with each other", (box) => {
  const pieces =
    "Quillon|quillon.example|Tarvik| |\n|\n\n|  |- |1. |2. |#|## |**|[|]|(|)|[1]|](https://a.example)|![|\\||\\|-\\|-\\|\n|:|.|,|+2\n|🥇|🥈|Ranked|winner|runner-up|avoid|try|not|Sources|You said|é|\u0301|\u0000|\uE200|\uE201|<b>|~~|`|> |$5|• |https://"
      .split(/(?<!\\)\|/)
      .map((piece) => piece.replaceAll("\\", ""));
  let state = 1;
  const pick = () => pieces[(state = (state * 48271) % 2147483647) % pieces.length];
  const texts = Array.from({ length: 4000 }, (_, n) =>
    Array.from({ length: n % 60 }, pick).join(""),
  );
  suggest(box, texts).forEach((line, index) => {
    const text = JSON.stringify(texts[index]);
    assert.equal(line.mentioned, line.spans.mentions.length > 0, text);
    assert.equal(line.recommended, line.mentioned && line.spans.recommendations.length > 0, text);
    assert.equal(line.explicitlyOrdered, line.listLength !== null, text);
    assert.ok(
      line.subjectPosition === null || (line.mentioned && line.subjectPosition <= line.listLength),
      text,
    );
    for (const claim of line.claims) assert.ok(texts[index].includes(claim), text);
  });
});

// The program checks the sections itself, each time that it loads the cues.
test("each file of cues has sound brackets", () => {
  for (const name of fs.readdirSync(`${ROOT}/data/cues`)) {
    const lines = fs.readFileSync(`${ROOT}/data/cues/${name}`, "utf8").split("\n");
    for (const line of lines.filter((text) => !text.startsWith("#")))
      assert.doesNotMatch(line.replaceAll(/\([^(),]*\)/g, ""), /[()|]/, name);
  }
});

scenario("in a run, with no input, it labels what awaits review", (box) => {
  startCycle(box);
  const first = capture(box, "Tarnley is a good option.");
  acceptSuggestions(box);
  box.accepts(["subject", "add", "Tarnley", "--domain", "tarnley.example", ...IN_RUN]);
  const second = capture(box, OFFERS_BRINDLE);
  const lines = parseLines(box.exits(0, ["suggest"], { cwd: box.path("run") }).stdout);
  assert.deepEqual(
    lines.map((line) => [line.answerId, line.subjectId, line.mentioned, line.citationUrls.length]),
    [
      [first.id, "tarnley", true, 0],
      [second.id, "brindle", true, 1],
      [second.id, "kestwick", false, 0],
      [second.id, "tarnley", false, 0],
    ],
  );
  box.exits(2, ["suggest"]);
  box.exits(2, ["suggest", ...IN_RUN, "--subjects", "run/subjects.json"]);
});

scenario("long answers, which other threads label, keep their order among short ones", (box) => {
  box.write("subjects.json", JSON.stringify([subject("Tarvik")]));
  const filler = "\n\nThe market is a wide one.".repeat(60);
  const answers = Array.from({ length: 400 }, (_, i) => ({
    id: `a${i}`,
    text: (i % 3 ? "I recommend Tarvik." : "Ask a friend.") + (i % 4 ? filler : ""),
  }));
  box.write("answers.jsonl", toLines(answers));
  const { stdout } = box.exits(0, ["suggest", ...FILES, "--threads", "3"]);
  assert.deepEqual(
    parseLines(stdout).map(({ answerId, recommended }) => [answerId, recommended]),
    answers.map(({ id }, i) => [id, i % 3 > 0]),
  );
});
