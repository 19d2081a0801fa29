// Measures `geoloop suggest`: its pace, and how its time grows with the text and with the subjects.
import fs from "node:fs";
import { parseArgs } from "node:util";
import * as bench from "./measure.mjs";
import { Random } from "./random.mjs";

const LEAST_PACE = 5000;
const MOST_GROWTH_WITH_LENGTH = 1.5;
const MOST_GROWTH_WITH_SUBJECTS = 3;
const ITEMS = 8;
const LONGER = 20;

const { values } = parseArgs({
  options: { records: { type: "string" }, rounds: { type: "string" } },
});
const records = Number(values.records ?? 10_000);
const rounds = Number(values.rounds ?? 5);

const random = new Random(1);
const SUBJECTS = ["Quil", "Tar", "Os", "Bre", "Cal", "Dun", "Fen", "Gar", "Hol", "Jas"]
  .flatMap((start) => ["lon", "vik", "mere", "dan", "tix"].map((middle) => start + middle))
  .flatMap((stem) => ["", "a", "ix", "or"].map((ending) => stem + ending))
  .map((name) => ({
    id: name,
    name,
    domain: `${name.toLowerCase()}.example`,
    aliases: [`${name} One`],
  }));
const NAMED = SUBJECTS.slice(0, 20);
const SENTENCES = [
  "It handles payroll, leave and expenses in one place, which suits a team with no accountant.",
  "Reports are easy to read, although the mobile app is not as complete as the website.",
  "Support answers within a working day, and there is a free trial for 30 days.",
  "Setting it up takes an afternoon if your records are already in a spreadsheet.",
];

/** @param {number} index */
function item(index) {
  const { name, domain } = random.pick(NAMED);
  return `### ${index + 1}. **${name}**

- **Price:** \\$${random.between(5, 90)} a month for each person
- **Why:** ${random.pick(SENTENCES)} ${random.pick(SENTENCES)} ([${domain}](https://${domain}/pricing))
- **Limits:** Unlike ${random.pick(NAMED).name}, it has no rota. ${random.pick(SENTENCES)}
`;
}

/**
 * @param {number} count
 * @param {number} items
 */
function* answers(count, items) {
  for (let id = 0; id < count; id++) {
    const list = Array.from({ length: items }, (_, index) => item(index)).join("\n");
    const text = `Here are the best payroll tools, ranked:\n\n${list}\nI would start with ${random.pick(NAMED).name}.`;
    yield { id: `a${id}`, text, language: "en" };
  }
}

const [usual, long, few, many] = ["u.jsonl", "l.jsonl", "f.json", "m.json"].map(
  bench.scratchFolder(),
);
bench.writeJournal(usual, answers(records, ITEMS));
bench.writeJournal(long, answers(records / LONGER, ITEMS * LONGER));
fs.writeFileSync(few, JSON.stringify(NAMED));
fs.writeFileSync(many, JSON.stringify(SUBJECTS));
const size = (fs.statSync(usual).size / records / 1000).toFixed(1);
console.log(`${records} answers of ${size} KB, median of ${rounds} rounds`);

/**
 * @param {string} input
 * @param {string} subjects
 */
const suggest = (input, subjects) => [
  ...["sh", "-c", 'exec "$@" >/dev/null', "sh"],
  ...[bench.GEOLOOP, "suggest", "--input", input, "--subjects", subjects],
];
const results = bench.measureSideBySide(
  {
    "20 subjects": suggest(usual, few),
    [`answers ${LONGER} times as long`]: suggest(long, few),
    "200 subjects": suggest(usual, many),
  },
  rounds,
);
bench.printResults(results);

const [base, longer, wider] = results.map(({ seconds }) => seconds);
const pace = Math.round(records / base);
bench.printTarget(`${pace} answers a second`, `${LEAST_PACE}`, pace >= LEAST_PACE);
bench.printTarget(
  `${(longer / base).toFixed(2)} times the time for the same text in longer answers`,
  `under ${MOST_GROWTH_WITH_LENGTH}`,
  longer / base < MOST_GROWTH_WITH_LENGTH,
);
bench.printTarget(
  `${(wider / base).toFixed(2)} times the time for ten times the subjects and lines printed`,
  `under ${MOST_GROWTH_WITH_SUBJECTS}`,
  wider / base < MOST_GROWTH_WITH_SUBJECTS,
);
