// Writes a run's judgements.jsonl with no judge.
import fs from "node:fs";
import { toLines } from "./sandbox.mjs";

/** That the subject is named in `quote`, an exact extract. `more` adds or replaces members. */
export const opinion = (subjectId, quote, more = {}) => ({
  subjectId,
  mentioned: true,
  mentionQuote: quote,
  recommended: null,
  ...(more.recommended === undefined ? {} : { recommendationQuote: quote }),
  ...(more.tone ? { toneQuote: quote } : {}),
  reasons: [],
  claims: [],
  ...more,
});

export const judgement = (captureId, opinions, more = {}) => ({
  captureId,
  judgedAt: "2026-09-10T09:00:00Z",
  model: "test-judge",
  promptVersion: 1,
  subjectIds: opinions.map((item) => item.subjectId),
  opinions,
  dropped: 0,
  ...more,
});

export function addJudgements(box, dir, judgements) {
  fs.appendFileSync(box.path(`${dir}/judgements.jsonl`), toLines(judgements));
}
