// Runs `geoloop suggest` on texts given in a test.
import assert from "node:assert/strict";

export const subject = (name, more) => ({ id: name, name, domain: "brand.example", ...more });
export const QUILLON = subject("Quillon", { domain: "quillon.example" });

/** The lines for each answer and subject. An answer may be just its text. */
export function suggest(box, answers, subjects = [QUILLON]) {
  const records = answers.map((answer, index) => ({
    id: `a${index}`,
    ...(typeof answer === "string" ? { text: answer } : answer),
  }));
  box.write("answers.jsonl", records);
  box.write("subjects.json", JSON.stringify(subjects));
  const args = ["suggest", "--input", "answers.jsonl", "--subjects", "subjects.json"];
  const { suggestions } = box.accepts(args);
  assert.equal(suggestions.length, answers.length * subjects.length);
  return suggestions;
}

/** Asserts that every text gives these members, and lists those that do not. */
export function assertAll(box, expected, texts, about = QUILLON) {
  const lines = suggest(box, texts, [about]);
  const keys = Object.keys(expected);
  const wrong = texts
    .map((text, index) => [text, Object.fromEntries(keys.map((key) => [key, lines[index][key]]))])
    .filter(([, got]) => JSON.stringify(got) !== JSON.stringify(expected));
  assert.ok(wrong.length === 0, wrong.map((pair) => JSON.stringify(pair)).join("\n"));
}
