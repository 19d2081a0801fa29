// The form that every operation gets from its row alone.
import assert from "node:assert/strict";
import { IN_RUN, startCycle } from "../../support/cycle.mjs";
import { assertShows, WITH_PANEL } from "../../support/sandbox.mjs";
import { serveSites } from "../../support/sites.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

workbenchScenario("a form marks its faulty field, and keeps what was typed", async (box, serve) => {
  startCycle(box);
  const page = await (await serve()).open();
  await page.getByRole("link", { name: "All tasks" }).click();
  await assertAccessible(page);
  await page.goto(`${page.url()}/subject.add`);
  await page.locator("[name=name]").fill("<b>Tallowby");
  await page.locator("[name=domain]").fill("tallowby.example");
  await page.getByLabel("Other names").fill("Tallow\n\nTB Books");
  await page.locator("[name=id]").fill("kestwick");
  await click(page, "Do it");

  const problem = await page.getByRole("alert").innerText();
  assert.match(problem, /give this one another “Id”/);
  assert.doesNotMatch(problem, /--|geoloop/);
  assert.equal(await page.locator("[aria-invalid]").getAttribute("name"), "id");
  await assertAccessible(page);

  await page.locator("[name=id]").fill("tallowby");
  await page.waitForLoadState();
  await click(page, "Do it");
  await sees(page.locator("#result"), "<b>Tallowby");
  await page.reload();
  const { subjects } = box.accepts(["subject", "list", ...IN_RUN]);
  assert.deepEqual(subjects.at(-1).aliases, ["Tallow", "TB Books"]);

  const again = ["subject", "add", "Other", "--domain", "other.example", "--id", "kestwick"];
  box.refuses([...again, ...IN_RUN], { field: "id", shows: "give this one another --id" });
});

workbenchScenario(
  "forms offer names, and everyday tasks lead to their page",
  async (box, serve) => {
    startCycle(box);
    const [{ id, text }] = box.readJson("run/panel.json").prompts;
    const bench = await serve();
    const list = (await bench.request("/run/run/do")).text;
    assert.match(list, /href="\/run\/run\/claims">Claims<\/a><\/dt><dd>[^<]*Check a claim once/);
    assert.doesNotMatch(list, /do\/claim\./);
    assertShows(list, "do/agency.set"); // A single run has no page for the agency.
    const report = (await bench.request("/run/run/do/report")).text;
    assertShows(report, ">Kestwick (kestwick.example)<", ">German<", ">Reviewed answers only<");

    const page = await bench.open("/run/run/do/capture");
    await page.locator("[name=prompt]").selectOption({ label: text });
    await page.locator("[name=surface]").selectOption({ label: "Google AI Mode" });
    await page.locator("[name=at]").fill("2024-03-04T09:00");
    await page.locator("[name=outcome]").selectOption({ label: "Failed" });
    await page.locator("[name=reason]").fill("It timed out");
    assert.doesNotMatch(await page.locator("main").innerText(), /google_ai|\bid\b/);
    await click(page, "Do it");
    await sees(page.locator("#result"), text);
    const [filed] = box.readRecords("run/captures.jsonl");
    assert.deepEqual([filed.promptId, filed.surface], [id, "google_ai_mode"]);

    await page.goto(new URL("plan", page.url()).href);
    for (const engine of ["Gemini", "Copilot"]) await page.getByLabel(engine).check();
    await assertAccessible(page);
    await click(page, "Do it");
    await sees(page.locator("#result"), "Gemini, Copilot");
    assert.deepEqual(box.readJson("run/settings.json").plan.surfaces, ["gemini", "copilot"]);
  },
);

workbenchScenario("every form opens, and no refusal names a flag", async (box, serve) => {
  startCycle(box);
  const sites = await serveSites(box, { "brindle.example": { "/": "<h1>Brindle</h1>" } });
  const bench = await serve("run", sites.env);
  for (const { name, form, input } of box.accepts(["describe"]).program.operations) {
    const opened = await bench.request(`/run/run/do/${name}`);
    assert.equal(opened.status, form ? 200 : 404, name);
    if (!form) continue;
    const fields = Object.keys(input?.properties ?? {});
    const shown = fields.filter((field) => opened.text.includes(`name="${field}"`));
    const nonsense = Object.fromEntries(shown.map((field) => [field, "?"]));
    for (const sent of [{}, nonsense]) {
      const { status, text } = await bench.request(`/run/run/do/${name}`, {
        form: { sent: "yes", ...sent },
      });
      assert.ok(status < 500, `${name} gave ${status}`);
      assert.doesNotMatch(opened.text + text, /[ (]--[a-z]|`geoloop|\uFFFD/, name);
    }
  }
  sites.close();
});

workbenchScenario("a site that does not reply is no failure of the server", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  const { status, text } = await bench.request("/run/run/do/site.check", { form: { sent: "yes" } });
  assert.equal(status, 502);
  assertShows(text, 'data-rule="service"', "No site replied");
});

workbenchScenario("a page cannot name a file of the machine", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  const form = { questions: "Which app suits a baker?", out: box.path("elsewhere.json") };
  const { status, text } = await bench.request("/run/run/do/panel.new", { form });
  assert.equal(status, 422);
  assert.match(text, /data-rule="not-allowed">.* only on the computer/);
  assert.ok(!box.has("elsewhere.json"));
});

workbenchScenario("an operation with only its row is a command and a form", async (box, serve) => {
  const ACME = ["--dir", "acme"];
  box.accepts(["client", "new", "Brindel", ...ACME]);
  box.accepts(["init", "--dir", "acme/march", ...WITH_PANEL]);
  assertShows(box.exits(0, ["client", "--help"]).stdout, /client rename +Rename a client/);
  assertShows(box.exits(2, ["client", "rename", ...ACME]).stderr, "needs --name NAME");
  const { stdout } = box.exits(0, ["client", "rename", "--name", "Brindle", ...ACME]);
  assertShows(stdout, /Name:? +Brindle/, "march");

  const form = { name: "Brindle UK" };
  const bench = await serve("acme");
  const { status } = await bench.request("/run/march/do/client.rename", { form });
  assert.equal(status, 200);
  assert.equal(box.accepts(["client", "show", ...ACME]).name, "Brindle UK");
  assertShows((await bench.request("/run/march/")).text, `"run-name">Brindle UK · march<`);
});

workbenchScenario(
  "an unknown id marks its field, and a long list is cut short",
  async (box, serve) => {
    startCycle(box);
    const bench = await serve();
    const send = async (name, form) =>
      (await bench.request(`/run/run/do/${name}`, { form, headers: { prefer: "wait=600" } })).text;
    for (const [name, field, others] of [
      ["action.add", "prompts", { url: "https://brindle.example/", change: "Say more" }],
      ["subject.edit", "id", { name: "Other" }],
      ["subject.remove", "id"],
      ["report", "subject"],
    ]) {
      const marked = (await send(name, { [field]: "unknown", ...others })).match(
        /<[^<]*aria-invalid[^>]*>/g,
      );
      assert.deepEqual(
        [...new Set(marked?.map((tag) => tag.match(/name="(\w+)"/)[1]))],
        [field],
        name,
      );
    }
    const aliases = [..."12345678"].map((digit) => `Kest ${digit}`).join("\n");
    assert.match(
      await send("subject.add", { name: "Tallowby", domain: "tallowby.example", aliases }),
      /Kest 5, and 3 more/,
    );
  },
);
