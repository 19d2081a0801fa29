import assert from "node:assert/strict";
import { serveSites } from "../../support/sites.mjs";
import { capturing } from "../../support/cycle.mjs";
import { clockAt } from "../../support/faults.mjs";
import { scenario, WITH_PANEL } from "../../support/sandbox.mjs";

scenario("tracking checks the site as a cycle ends, once that is switched on", async (box) => {
  const sites = await serveSites(box, { "brindle.example": { "/": "Home" } });
  const client = ["--dir", "acme"];
  const on = (day) => clockAt(`2024-03-${day}T12:00:00Z`);
  const track = async (day, ...flags) =>
    (await sites.accepts(["track", ...flags, ...client], on(day))).clients[0].done.join(" ");
  const answerOn = (day) =>
    box.accepts(capturing(box, "Ask around.", { dir: "acme", at: `2024-03-${day}T09:00:00Z` }));
  box.accepts(["client", "new", "Acme", ...client]);
  box.accepts(["init", "--dir", "acme/first", ...WITH_PANEL], { env: on("04") });
  box.accepts(["client", "cadence", "daily", ...client]);
  answerOn("04");
  await track("04");
  assert.match(await track("05"), /Saved the report/);
  box.accepts(["client", "cadence", "--check-site=yes", ...client]);
  answerOn("05");
  assert.match(await track("06", "--dry-run"), /Would check the site/);
  assert.deepEqual(sites.requests, []);

  assert.match(await track("06"), /Checked the site, and read 1 of 2 pages.*Saved the report/);
  assert.equal(sites.takeUrls().length, 3);
  await track("06");
  assert.deepEqual(sites.requests, []);

  sites.pages["brindle.example"]["/robots.txt"] = (_, response) => response.destroy();
  answerOn("06");
  assert.match(await track("07"), /The site was not checked.*Saved the report/);
  sites.close();
});
