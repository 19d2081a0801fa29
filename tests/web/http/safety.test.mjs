import assert from "node:assert/strict";
import fs from "node:fs";
import { capture, PNG, startCycle } from "../../support/cycle.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const REPORT = "/run/run/report";
const statusOf = async (answer) => (await answer).status;

workbenchScenario(
  "nothing is served without the token, which becomes a cookie",
  async (box, serve) => {
    startCycle(box);
    const bench = await serve();
    assert.match(bench.address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
    for (const path of ["/", REPORT, "/assets/page.css", `/?token=${"0".repeat(32)}`, "/?token="])
      assert.equal(await statusOf(bench.request(path, { headers: { cookie: null } })), 403, path);
    const { status, headers } = await bench.request(`/${new URL(bench.address).search}`, {
      headers: { cookie: null },
    });
    assert.deepEqual([status, headers.location], [303, "/"]);
    assert.deepEqual(headers["set-cookie"], [`${bench.cookie}; Path=/; HttpOnly; SameSite=Strict`]);
    const page = await bench.request(REPORT);
    assert.equal(page.status, 200);
    assert.match(
      page.headers["content-security-policy"],
      /^default-src 'none'; style-src 'self'; script-src 'self';/,
    );
    assert.notEqual((await serve()).cookie.split("=")[1], bench.cookie.split("=")[1]);
  },
);

workbenchScenario("another host, another origin and a GET change nothing", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  const form = { save: "yes" };
  for (const headers of [{ host: "elsewhere.example" }, { cookie: null }]) {
    const { status, text } = await bench.request(REPORT, { headers });
    assert.equal(status, 403);
    assert.match(text, /^[^`]* geoloop showed when it started[^`]*$/);
  }
  for (const origin of [null, "null", "http://elsewhere.example", "http://127.0.0.1:1"])
    assert.equal(await statusOf(bench.request(REPORT, { form, headers: { origin } })), 403);
  assert.equal(await statusOf(bench.request(REPORT, { form, method: "PUT" })), 405);
  await bench.request(`${REPORT}?save=yes`);
  assert.equal(box.has("run/reports"), false);
  assert.equal(await statusOf(bench.request(REPORT, { form })), 303);
  assert.equal(box.list("run/reports").length, 1);
});

workbenchScenario(
  "a body that is too large, unmeasured or no form is refused unread",
  async (box, serve) => {
    startCycle(box);
    const bench = await serve();
    for (const [headers, status] of [
      [{ "content-length": 64 * 2 ** 20 + 1 }, 413],
      [{ "transfer-encoding": "chunked" }, 411],
      [{ "content-type": "application/json" }, 415],
      [{ "content-type": "multipart/form-data; boundary=edge" }, 400],
    ])
      assert.equal(await statusOf(bench.request(REPORT, { body: "a=b", headers })), status);
    const huge = { "content-length": 64 * 2 ** 20 + 1 };
    assert.equal(await statusOf(bench.request(REPORT, { headers: huge })), 413);
    assert.equal(box.has("run/reports"), false);
  },
);

workbenchScenario("evidence never runs, and no path leaves its folder", async (box, serve) => {
  startCycle(box);
  const saved = "<html><body><script>alert(1)</script><p>Try Brindle.</p></body></html>";
  const { evidenceRefs } = capture(box, saved, {
    from: "html",
    screenshot: box.write("shot.png", PNG),
  });
  fs.symlinkSync(box.path("questions.json"), box.path("run/evidence/link.json"));
  const bench = await serve();
  const [page, picture] = await Promise.all(
    evidenceRefs.map((ref) => bench.request(`/run/run/${ref}`)),
  );
  assert.deepEqual(
    [page.text, page.headers["content-type"], picture.headers["content-type"]],
    [saved, "text/plain; charset=utf-8", "image/png"],
  );
  assert.match(page.headers["content-security-policy"], /^sandbox;/);
  for (const path of [
    "evidence/../run.json",
    "evidence/%2e%2e/%2e%2e/questions.json",
    "evidence/link.json",
    "evidence/",
    "../questions.json",
  ])
    assert.equal(await statusOf(bench.request(`/run/run/${path}`)), 404, path);
  for (const path of ["/run/../report", "/assets/../panels/v2.json", "/assets/layout.html"])
    assert.equal(await statusOf(bench.request(path)), 404, path);
});

workbenchScenario("a damaged run is explained, and works again once mended", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  box.write("run/observations.jsonl", '{"id":');
  const { status, text } = await bench.request(REPORT);
  assert.ok(status === 422 && text.includes("line 1") && text.includes("cut-off last line aside”"));
  const refused = await bench.request("/run/run/actions", { form: { change: "Add <b>prices" } });
  assert.match(refused.text, /<textarea readonly>\nAdd &#60;b&#62;prices/);
  box.accepts(["repair", "--dir", "run"]);
  assert.equal(await statusOf(bench.request(REPORT)), 200);
});

workbenchScenario("a run that changes under the workbench is read anew", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  assert.match((await bench.request("/run/run/settings")).text, /Kestwick/);
  box.remove("run");
  box.accepts(["init", "--dir", "run", "--panel", "v2"]);
  const { status, text } = await bench.request("/run/run/settings");
  assert.equal(status, 200);
  assert.doesNotMatch(text, /Kestwick|plumber/);
  box.write("run/panel.json", `${box.read("run/panel.json")}\n`);
  assert.match((await bench.request("/run/run/")).text, /The panel has changed/);
});
