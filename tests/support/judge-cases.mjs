// The rows of write-cases.mjs for a run's judge.
import { IN_RUN } from "./cycle.mjs";
import { startJudge } from "./judge-server.mjs";
import { recordsOf, settle } from "./meaning.mjs";
import { command, form } from "./writers.mjs";

const { url } = await startJudge();
const JUDGE = {
  name: "judge",
  adapter: "chat",
  surface: "api/chat/judge",
  model: "m",
  baseUrl: url,
};

function prepare(state) {
  const settings = { ...JSON.parse(state.get("run/settings.json")), judge: JUDGE };
  state.set("run/settings.json", Buffer.from(JSON.stringify(settings)));
}

export const judgeCases = () => ({
  "judging on": command(["judging", "on", "chat", "--model", "m", "--base-url", url, ...IN_RUN]),
  "judging off": { ...command(["judging", "off", ...IN_RUN]), prepare },
  judge: {
    ...command(["judge", ...IN_RUN]),
    prepare,
    meaning: (state) =>
      recordsOf(settle(state)["run/judgements.jsonl"]).map((line) => line.captureId),
    /* Each answer is filed by itself. */
    isStage: (filed) => filed.length === 1,
  },
});

export const JUDGE_FORM = form("/run/run/judge", {
  do: "on",
  service: "chat",
  model: "m",
  baseUrl: url,
});
