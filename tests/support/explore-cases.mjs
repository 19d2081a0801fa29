// The rows of write-cases.mjs for figures and answers, and their part of its world.
import { IN_RUN } from "./cycle.mjs";
import { WITH_PANEL } from "./sandbox.mjs";

const EXPLORED = ["--dir", "explored"];
const FIGURES = ["standing", "changes", "brands", "topics", "questions", "sources", "tone"];

/** A capture's id is random, so the answer to show is an imported one. */
export function addExplored(box, observation) {
  box.accepts(["init", ...EXPLORED, ...WITH_PANEL]);
  box.write("shown.jsonl", [{ ...observation, id: "shown" }]);
  box.accepts(["import", "--input", "shown.jsonl", ...EXPLORED]);
  box.remove("shown.jsonl");
}

export const EXPLORE_READERS = {
  ...Object.fromEntries(FIGURES.map((name) => [`figures ${name}`, IN_RUN])),
  "answer list": IN_RUN,
  "answer show": ["shown", ...EXPLORED],
};
