// What `schedule` prints for clients. Its line for one run is in workflow/collect/engine.test.mjs.
import assert from "node:assert/strict";
import { QUESTIONS } from "../../support/collecting.mjs";
import { assertShows, findProblem } from "../../support/sandbox.mjs";
import { KEYS } from "../../support/services.mjs";
import { ACME, tracking } from "../../support/tracking.mjs";

const writeKeys = (box) => box.write("keys.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}`);

tracking("the line for a folder of clients tracks them in silence", async (agency, server, box) => {
  agency.addClient("weekly");
  const schedule = ["schedule", "--dir", "clients"];
  box.refuses(schedule, { rule: "key-missing", file: ACME });
  schedule.push("--env-file", writeKeys(box));
  box.exits(2, [...schedule, "--max-requests", "5"]);
  const [, command] = /^0 \* \* \* \* (.* track .*)$/.exec(box.accepts(schedule).line);
  const env = { ...agency.env, OPENAI_API_KEY: "" };
  const result = await agency.site.launch("sh", ["-c", command], { cwd: "/", env }).ended;
  assert.deepEqual(result, { status: 0, signal: null, stdout: "", stderr: "" });
  assert.equal(server.requests.length, QUESTIONS);
});

tracking("a client is tracked only once it has a cadence, and a run never", (agency, _, box) => {
  agency.addClient("none");
  const schedule = (dir) => box.accepts(["schedule", "--dir", dir, "--env-file", writeKeys(box)]);
  assertShows(schedule(ACME).line, /^0 9 .* collect .*\/first /);
  findProblem(schedule("clients"), { rule: "likely-slip", shows: "No client here has a cadence" });
  agency.accepts("client", "cadence", "daily", "--dir", ACME);
  assertShows(schedule(ACME).line, /^0 \* .* track .*\/acme /);
  assertShows(schedule(`${ACME}/first`).line, /^0 9 .* collect /);
});

tracking("systemd's units quote a path, and catch up after sleep", (agency, _, box) => {
  const dir = 'Zoë\'s "100%" $HOME';
  agency.addClient("weekly", { dir, engine: false });
  const args = ["schedule", "--systemd", "--hour", "7", "--dir", dir];
  const { service, timer } = box.accepts(args);
  assertShows(service, `--dir "${box.folder}/Zoë's \\"100%%\\" $$HOME"\n`);
  assertShows(timer, "OnCalendar=*-*-* 7:00:00\n", "Persistent=true");
  assertShows(box.exits(0, args).stdout, service, timer, "enable --now geoloop-track.timer");
});
