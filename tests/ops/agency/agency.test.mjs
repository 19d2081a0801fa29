import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { PNG } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { march, may, PLANS_URL } from "../../support/fixtures.mjs";
import { pagesOf, runWith } from "../../support/runs.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>';
const IN_CLIENTS = ["--dir", "clients"];
const IN_CLIENT = ["--dir", "clients/brindle"];
const set = (...flags) => ["agency", "set", ...flags];

function makeClient(box) {
  const linked = { evidenceRefs: [PLANS_URL] };
  box.accepts(["client", "new", "Brindle", ...IN_CLIENT]);
  runWith(box, "clients/brindle/march", march(linked));
  runWith(box, "clients/brindle/may", may(linked), "clients/brindle/march");
  box.write("logo.svg", SVG);
}

function contrast(...colours) {
  const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  const [a, b] = colours.map((colour) => {
    const [red, green, blue] = Buffer.from(colour, "hex");
    return 0.2126 * linear(red / 255) + 0.7152 * linear(green / 255) + 0.0722 * linear(blue / 255);
  });
  return (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
}

/** The light and the dark value that the page ends up with. */
const valuesOf = (html, name) =>
  [...html.matchAll(new RegExp(`--${name}: #(\\w{6})`, "g"))].map(([, code]) => code).slice(-2);

scenario("the agency is on every saved page of its clients, and not in a bundle", (box) => {
  makeClient(box);
  box.accepts(
    set("--name", "North <Star>", "--colour", "0A5D4C", "--logo", "logo.svg", ...IN_CLIENTS),
  );
  for (const command of ["report", "compare", "trend"]) {
    const { html } = pagesOf(box, [command, ...IN_CLIENT]);
    assertShows(html, "Prepared by North &lt;Star&gt;", btoa(SVG));
    assert.equal(valuesOf(html, "accent")[0], "0a5d4c");
    const [, style] = html.match(/<style>([^]*?)<\/style>/);
    assertShows(html, `'sha256-${createHash("sha256").update(style).digest("base64")}'`);
  }
  box.write("own.png", PNG);
  for (const colour of ["#ff0", "000000"]) {
    const { dir } = box.accepts(set("--colour", colour, "--dir", "clients/brindle/may"));
    assert.equal(dir, box.path("clients"));
    const { html } = pagesOf(box, ["report", ...IN_CLIENT, "--logo", "own.png"]);
    assert.ok(html.includes("data:image/png") && !html.includes(btoa(SVG)));
    const bands = valuesOf(html, "band");
    valuesOf(html, "accent").forEach((accent, i) => assert.ok(contrast(accent, bands[i]) >= 4.5));
  }
  box.accepts(["bundle", ...IN_CLIENT, "--out", "may.zip"]);
  assertHas(box.accepts(["agency", "clear", ...IN_CLIENTS]), { dir: null, hasLogo: false });
  assert.doesNotMatch(JSON.stringify(box.accepts(["verify", "may.zip"]).unchecked), /report\./);
  assert.doesNotMatch(pagesOf(box, ["report", ...IN_CLIENT]).html, /Prepared by/);
});

scenario("faulty parts are refused, and a faulty file can be cleared", (box) => {
  makeClient(box);
  box.accepts(set("--name", "North Star", "--logo", "logo.svg", ...IN_CLIENTS));
  box.exits(2, set(...IN_CLIENTS));
  box.exits(2, set("--colour", "teal", ...IN_CLIENTS));
  box.refuses(set("--logo", "questions.json", ...IN_CLIENTS), { rule: "encoding" });
  box.accepts(set("--no-logo", ...IN_CLIENTS));
  const shown = box.accepts(["agency", "show", ...IN_CLIENT]);
  assertHas(shown, { name: "North Star", colour: null, hasLogo: false });
  box.write("clients/agency.json", { format: "geoloop-agency/1", colour: "red; }" });
  box.refuses(["report", ...IN_CLIENT], { rule: "schema", shows: "#0a7d5c" });
  box.accepts(["agency", "clear", ...IN_CLIENT]);
  assert.ok(!box.has("clients/agency.json"));
});

workbenchScenario(
  "the workbench takes the agency, with its logo as an upload",
  async (box, serve) => {
    makeClient(box);
    const page = await (await serve("clients")).open();
    await page.getByRole("link", { name: "Your agency" }).click();
    await page.getByLabel("Name").fill("North Star");
    await page.getByLabel("Colour").fill("teal");
    await click(page, "Save");
    await sees(page, "is not a colour's code");
    await page.getByLabel("Colour").fill("#0a7d5c");
    await page.getByLabel("Logo").setInputFiles(box.path("logo.svg"));
    await click(page, "Save");
    const logo = page.getByAltText("Your logo");
    assert.equal(await logo.evaluate((img) => img.decode().then(() => img.naturalWidth)), 40);
    await assertAccessible(page);
    assertHas(box.readJson("clients/agency.json"), { name: "North Star", colour: "#0a7d5c" });
    await click(page, "Take the agency off reports");
    await sees(page, "no longer name an agency");
  },
);
