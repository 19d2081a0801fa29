// The operations on engines and collections, through their forms.
import assert from "node:assert/strict";
import { collecting, QUESTIONS } from "../../support/collecting.mjs";
import { after } from "../../support/service-server.mjs";
import { KEYS } from "../../support/services.mjs";
import { Workbench } from "../../support/workbench.mjs";

function withForms(name, body) {
  collecting(name, async (site, server, box) => {
    site.engine("openai");
    const keys = box.write("keys.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}`);
    const bench = await new Workbench().start(box, "run", {}, { flags: ["--env-file", keys] });
    const send = (operation, form, headers) =>
      bench.request(`/run/run/do/${operation}`, { form, headers });
    try {
      await body({ site, server, box, bench, send });
    } finally {
      await bench.stop();
    }
  });
}

withForms("a form collects with the server's keys", async ({ site, send }) => {
  const { status, text } = await send("collect", { ahead: "yes" });
  assert.equal(status, 200, text);
  site.assertAnsweredOnce(QUESTIONS);
});

withForms("a form cannot say where a key goes, or which", async ({ box, server, send }) => {
  const before = box.read("run/settings.json");
  for (const change of [
    { baseUrl: server.baseUrl("xai") },
    { keyVariable: "OTHER_KEY" },
    { reset: "baseUrl" },
  ]) {
    const { status, text } = await send("engine.add", { name: "openai", ...change });
    assert.equal(status, 422, text);
    assert.match(text, /only on the computer/);
  }
  assert.equal(box.read("run/settings.json"), before);
  assert.equal((await send("schedule", { hour: "7" })).status, 404);
  assert.equal((await send("engine.add", { name: "openai", timeout: "9" })).status, 200);
  assert.equal(box.readJson("run/settings.json").engines[0].timeout, 9);
});

withForms("a trial that waits holds up no page, and stops", async ({ server, bench, send }) => {
  server.script = () => after(new Promise(() => {}));
  const navigation = { "sec-fetch-mode": "navigate", prefer: "wait=0" };
  const address = (await send("engine.test", { name: "openai" }, navigation)).headers.location;
  await server.received(1);
  assert.equal((await bench.request("/run/run/")).status, 200);
  await bench.request(`/job/${address.split("job=")[1]}`, { form: { do: "stop" } });
  const { status, text } = await bench.request(address);
  assert.equal(status, 409);
  assert.match(text, /was stopped/);
});
