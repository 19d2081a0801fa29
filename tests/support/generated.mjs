// The benchmarks' generator, for tests that need more records than can be written by hand.
import { GENERATED_PANEL } from "../../bench/generated-panel.mjs";
import { generateJournal } from "../../bench/generator.mjs";
import { usePanel } from "./commands.mjs";

/** Also makes the generator's panel the sandbox's. */
export function generate(box, options) {
  usePanel(box, GENERATED_PANEL);
  return [...generateJournal({ answerLength: 60, ...options })];
}
