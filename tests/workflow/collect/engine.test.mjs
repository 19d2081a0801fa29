// `engine add|list|test|remove`, and the line that `schedule` prints.
import assert from "node:assert/strict";
import fs from "node:fs";
import { COLLECT, collecting, QUESTIONS, WITH_KEYS } from "../../support/collecting.mjs";
import { IN_RUN } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import {
  assertShows,
  assertStatus,
  findProblem,
  GEOLOOP,
  scenario,
  WITH_PANEL,
} from "../../support/sandbox.mjs";
import { badKey } from "../../support/service-server.mjs";
import { ANSWER, KEYS, MODEL } from "../../support/services.mjs";

const engine = (...words) => ["engine", ...words, ...IN_RUN];
const settings = (box) => box.readJson("run/settings.json");

collecting(
  "an engine extends the plan, and takes an API's surface away with it",
  async (site, _, box) => {
    site.plan("--surface", "copilot");
    box.accepts(site.adding("quick", "openai"));
    box.accepts(site.adding("google", "serpapi"));
    assert.deepEqual(settings(box).plan.surfaces, [
      "copilot",
      "api/openai/quick",
      "google_ai_overviews",
    ]);
    box.refuses(site.adding("rival", "dataforseo", "--surface", "google_ai_overviews"), {
      rule: "engine-settings",
      shows: "google",
    });
    await site.collect(0, "--ahead");
    for (const name of ["quick", "google"]) box.accepts(engine("remove", name));
    assert.deepEqual(settings(box).plan.surfaces, ["copilot", "google_ai_overviews"]);
    site.assertAnsweredOnce(6 * QUESTIONS);
    box.refuses(COLLECT, { rule: "engine-settings", shows: "no engine" });
  },
);

collecting("a run's only engine can be removed", async (site, _, box) => {
  site.engine("chat");
  assertShows(box.exits(0, engine("remove", "chat")).stdout, "No engine yet");
  box.accepts(["status", ...IN_RUN]);
});

collecting(
  "adding again changes only what is named, and `default` takes a setting away",
  async (site, _, box) => {
    const chosen = [
      "--country",
      "uk",
      "--device",
      "mobile",
      "--pages",
      "2",
      "--extra",
      '{"nfpr":1}',
    ];
    site.engine("serpapi", ...chosen, "--timeout", "9");
    const [before] = box.accepts(engine("list")).engines;
    assert.deepEqual([before.country, before.extra], ["GB", { nfpr: 1 }]);
    const undone = chosen.map((word, i) => (i % 2 ? "default" : word));
    const [after] = box.accepts(engine("add", "serpapi", ...undone)).engines;
    const { name, adapter, surface, baseUrl } = before;
    assert.deepEqual(after, { name, adapter, surface, baseUrl, timeout: 9 });
    const [other] = box.accepts(site.adding("serpapi", "xai")).engines;
    assert.deepEqual([other.surface, other.timeout], ["api/xai/serpapi", undefined]);
  },
);

collecting("settings that cannot work are refused, with nothing saved", async (site, _, box) => {
  site.engine("chat");
  const before = settings(box);
  const refuses = (args, shows) => box.refuses(args, { rule: "engine-settings", shows });
  refuses(site.adding("a", "openai", "--model", "default"), "--model");
  refuses(site.adding("a", "openai", "--surface", "chatgpt_search"), "not the public page");
  refuses(site.adding("a", "serpapi", "--surface", "gemini"), "google_ai_mode");
  refuses(site.adding("a", "openai", "--extra", '{"input": "Another question"}'), "input");
  for (const args of [
    engine("remove", "chta"),
    engine("test", "chta"),
    [...COLLECT, "--engine", "chta"],
  ])
    refuses(args, 'Did you mean "chat"');
  box.refuses(site.adding("a b", "chat"), { shows: "a b" });
  box.refuses(site.adding("a", "openai", "--country", "France"), { shows: "FRANCE" });
  for (const flags of [
    ["--extra", "[1]"],
    ["--concurrency", "0"],
  ])
    findProblem(box.answers(2, site.adding("a", "chat", ...flags)), {
      rule: "usage",
      shows: flags[0],
    });
  assert.deepEqual(settings(box), before);
});

collecting(
  "the list shows where each engine sends, and whether its key is set",
  async (site, server, box) => {
    for (const adapter of ["openai", "xai", "chat"]) site.engine(adapter);
    const { stdout } = box.exits(0, engine("list"), {
      env: { XAI_API_KEY: KEYS.XAI_API_KEY, COLUMNS: 200 },
    });
    assertShows(stdout, server.baseUrl("xai"), MODEL, /OPENAI_API_KEY.*?not set/s, "none needed");
    assert.equal(stdout.match(/not set/g).length, 1);
  },
);

collecting("a trial asks one question, and files nothing", async (site, server) => {
  site.engine("openrouter");
  const before = site.everything;
  const { stdout } = await site.exits(0, engine("test", "openrouter", "--prompt", "achat-1"));
  assertShows(stdout, PANEL.prompts[4].text, ANSWER, MODEL, "1 cited link", "$0.0100");
  server.script = () => badKey;
  findProblem(await site.answers(3, engine("test", "openrouter")), {
    rule: "service",
    shows: "Wrong key",
  });
  assert.deepEqual([server.requests.length, site.everything], [2, before]);
});

/** As cron reads a line: five fields, then a command that ends at the first bare %. */
function cronCommand(line) {
  const command = line.split(" ").slice(5).join(" ");
  return command.split(/(?<!\\)%/)[0].replaceAll("\\%", "%");
}

collecting(
  "the cron line works from elsewhere, whatever the paths hold",
  async (site, server, box) => {
    site.engine("openai");
    const folder = "Zoë's 100% $HOME \\% `runs`";
    const keys = box.write(`${folder}/my keys.env`, `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}`);
    fs.renameSync(box.path("run"), box.path(`${folder}/run`));
    fs.copyFileSync(GEOLOOP, box.path(`${folder}/geo loop`));
    const args = ["schedule", "--dir", `${folder}/run`, "--env-file", keys, "--hour", "7"];
    const printed = box.spawn(`./${folder}/geo loop`, [...args, "--max-requests", "4"]);
    assertStatus(printed, 0);
    const [line, ...more] = printed.stdout.split("\n").filter((text) => /^[^#]/.test(text));
    assert.deepEqual([line.slice(0, 10), more], ["0 7 * * * ", []]);
    for (const total of [4, QUESTIONS, QUESTIONS]) {
      const result = await site.launch("sh", ["-c", cronCommand(line)], { cwd: "/" }).ended;
      assert.deepEqual(result, { status: 0, signal: null, stdout: "", stderr: "" });
      assert.equal(server.requests.length, total);
    }
  },
);

collecting("a schedule that would fail every day is refused", async (site, _, box) => {
  const schedule = ["schedule", ...IN_RUN];
  box.refuses(schedule, { rule: "engine-settings" });
  site.engine("chat");
  assertShows(box.accepts(schedule).line, /^0 9 \* \* \* .* collect --quiet --dir /);
  site.engine("openai");
  const expected = { rule: "key-missing", shows: "cron does not see" };
  box.refuses(schedule, expected, WITH_KEYS);
  box.refuses([...schedule, "--env-file", box.write("keys.env", "OTHER=1")], expected, WITH_KEYS);
  box.exits(2, [...schedule, "--env-file", "-"]);
  box.exits(2, [...schedule, "--env-file", box.write("a\nb", "OPENAI_API_KEY=1")]);
});

scenario("a setting that is blank, or holds a control character, is refused", (box) => {
  box.accepts(["init", "--dir", "run", ...WITH_PANEL]);
  for (const location of ["", "Leeds\0", "Leeds\nYork"]) {
    const entry = { name: "e", adapter: "serpapi", surface: "google_ai_mode", location };
    box.write("run/settings.json", { engines: [entry] });
    box.refuses(["collect", "--dry-run", "--dir", "run"], { pointer: "/engines/0/location" });
  }
});
