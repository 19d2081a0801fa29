// The rows of write-cases.mjs that fetch pages, and the site that they fetch from.
import { IN_RUN } from "./cycle.mjs";
import { PLANNING } from "./full-run.mjs";
import { recordsOf, settle } from "./meaning.mjs";
import { Sandbox } from "./sandbox.mjs";
import { serveSites } from "./sites.mjs";
import { command, form } from "./writers.mjs";

const box = new Sandbox();
process.on("exit", () => box.remove("."));
const { env } = await serveSites(box, { "brindle.example": { "/": "Home", "/plans": "Plans" } });

/** Lets a row's writer reach that site. */
export const fetching = (writer) => ({
  ...writer,
  env,
  begin: (sandbox, world, faults) => writer.begin(sandbox, world, { ...env, ...faults }),
});

/** A record counts only with its evidence, and evidence alone means nothing. */
function fetched(state, dir) {
  const folder = `${dir}/fetched-pages`;
  const records = recordsOf(settle(state)[`${folder}/fetches.jsonl`]);
  return Object.fromEntries(records.map((it) => [it.url, state.has(`${folder}/${it.evidence}`)]));
}

/** Each page is kept by itself. */
export const checkOf = (dir) => ({
  meaning: (state) => fetched(state, dir),
  isStage: (pages) => Object.values(pages).every(Boolean),
  repeats: true,
});

export const fetchCases = () => ({
  "site check": {
    ...fetching(command(["site", "check", "--dir", "claimed"])),
    ...checkOf("claimed"),
  },
  /* The action stands without its copy. */
  "action add, with a copy of its page": {
    ...fetching(command([...PLANNING, "--id", "a3", "--keep-page", ...IN_RUN])),
    meaning: (state) => ({
      actions: `${recordsOf(settle(state)["run/actions.jsonl"]).map(({ id }) => id)}`,
      sound: Object.values(fetched(state, "run")).every(Boolean),
    }),
    mayLeave: "run/fetched-pages/fetches.jsonl.pending",
  },
});

export const SITE_FORM = {
  ...fetching(form("/run/claimed/own-site", { check: "yes" }, { dir: "claimed" })),
  ...checkOf("claimed"),
};
