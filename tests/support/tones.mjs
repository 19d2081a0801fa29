// Answers about Brindle and Kestwick, and what a judge made of them.
import { capture, startCycle } from "./cycle.mjs";
import { addJudgements, judgement, opinion } from "./judgements.mjs";

export const CHEAP = "**Brindle** is cheap & <b>fair</b>";
export const SLOW = "its support is slow";
export const DEAR = "Kestwick is dear";
const UNMARKED = CHEAP.replaceAll("*", "");
const TEXT = `${CHEAP}, but ${SLOW}. ${DEAR}. ${UNMARKED}.`;

const reason = (topic, inFavour, quote) => ({ topic, inFavour, quote });

/** Three answers that name both, of which the judge has read the first two. Gives their ids. */
export function startJudged(box) {
  startCycle(box);
  const ids = [
    { prompt: "buy-1" },
    { prompt: "buy-2", surface: "gemini" },
    { prompt: "buy-3" },
  ].map((options, at) => capture(box, `${TEXT} Answer ${at}.`, options).id);
  const price = reason("price", true, CHEAP);
  addJudgements(box, "run", [
    judgement(ids[0], [
      opinion("brindle", CHEAP, {
        tone: "positive",
        reasons: [price, reason("price", true, "cheap")],
      }),
      opinion("kestwick", DEAR, { tone: "negative", reasons: [reason("price", false, DEAR)] }),
    ]),
    judgement(ids[1], [
      opinion("brindle", SLOW, {
        tone: "mixed",
        reasons: [reason("support", false, SLOW), reason("price", true, UNMARKED)],
      }),
    ]),
  ]);
  return ids;
}

/** Each line of the journal as "subject tone quote". */
export const toneLines = (box) =>
  box
    .readRecords("run/tones.jsonl")
    .map(({ observationId, tone, quote }) =>
      [observationId.split("/")[1], tone, quote].join(" ").trim(),
    );
