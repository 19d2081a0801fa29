import assert from "node:assert/strict";
import { capture, PNG, reportOfRun, rowOf, startCycle } from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { bySubject, checkClaim, openSigned, press, pressOn } from "../../support/reviewing.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, assertMarks, workbenchScenario } from "../../support/workbench.mjs";

const PRICE = "Brindle costs **£9** a month";
const ANSWER = `Déjà vu 🧾: two tools suit a plumber.

${PRICE}, and it is my pick.

Kestwick supports 40 currencies.

Kestwick is limited to 3 users.`;
const COPY = Buffer.from("<h1>Plans</h1><script>alert(1)</script>");

/** Drags the mouse over part of a paragraph's text. */
async function dragOver(page, words) {
  const [from, to] = await page.locator("#answer p", { hasText: words }).evaluate((p, sought) => {
    const walker = p.ownerDocument.createTreeWalker(p, 4);
    const letters = [];
    while (walker.nextNode())
      for (let at = 0; at < walker.currentNode.length; at++) letters.push([walker.currentNode, at]);
    const start = p.textContent.indexOf(sought);
    return [start, start + sought.length - 1].map((place) => {
      const range = p.ownerDocument.createRange();
      range.setStart(...letters[place]);
      range.setEnd(letters[place][0], letters[place][1] + 1);
      return range.getBoundingClientRect().toJSON();
    });
  }, words);
  await page.mouse.move(from.left + 1, from.top + 5);
  await page.mouse.down();
  await page.mouse.move(to.right - 1, to.top + 5);
  await page.mouse.up();
}

workbenchScenario("a selection becomes an exact extract, with evidence", async (box, serve) => {
  startCycle(box);
  capture(box, ANSWER);
  const page = await openSigned(await serve());
  await press(page, "2");
  await dragOver(page, "Brindle costs £9 a month");
  await assertAccessible(page);
  await checkClaim(page, { category: "price", verdict: "incorrect" });
  await assertMarks(page, "The verdict has no evidence", ["copy"]);
  await page.getByRole("button", { name: "Accept" }).click();
  assertShows(await page.locator("#fact").innerText(), "not added yet");
  const note = "GBP, monthly, Solo tier: £12";
  await checkClaim(page, { category: "price", verdict: "incorrect", copy: COPY, note });
  assert.equal(await page.locator(".fact q").innerText(), "Brindle costs £9 a month");

  // A refusal in between loses neither the check nor its upload.
  await press(page, "l", "x");
  assert.equal(await pressOn(page, "Enter"), 422);
  await assertMarks(page, "“Length of the list” cannot be", ["length"]);
  await press(page, "o", "o");
  await pressOn(page, "Enter");
  const { brindle, kestwick } = bySubject(box);
  const [{ claim, referenceUrls, referenceVersion, checkedAt, evidenceRefs }] = brindle.factChecks;
  assert.deepEqual([claim, referenceUrls], [PRICE, [PLANS_URL]]);
  assert.ok(Math.abs(Date.parse(checkedAt) - Date.parse(referenceVersion)) < 25 * 3600e3);
  assert.deepEqual(
    evidenceRefs.map((ref) => box.read(`run/${ref}`)),
    [`${COPY}`, `${note}\n`],
  );
  assert.equal(kestwick.factChecks ?? null, null);
  assert.equal(rowOf(reportOfRun(box), "brindle").facts.price.incorrect, 1);
});

workbenchScenario("claims are picked by keyboard, and survive an undo", async (box, serve) => {
  startCycle(box);
  capture(box, ANSWER);
  const page = await openSigned(await serve());
  await press(page, "f", "Escape", "2", "f", "ArrowDown");
  await checkClaim(page, { category: "limit", verdict: "unverifiable" });
  assertShows(await page.locator("#fact").innerText(), "Nothing says why");
  await checkClaim(page, { category: "limit", verdict: "unverifiable", note: "No limit shown." });
  await press(page, "f");
  await page.evaluate(`{
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array([${[...PNG]}])], "image.png"));
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }`);
  await checkClaim(page, { category: "feature", verdict: "correct" });
  await press(page, "a");
  await pressOn(page, "Enter");
  const { brindle, kestwick } = bySubject(box);
  assert.deepEqual(brindle.factChecks, []);
  assert.deepEqual(
    kestwick.factChecks.map((it) => [it.claim, it.verdict, it.evidenceRefs[0].slice(-4)]),
    [
      ["Kestwick is limited to 3 users.", "unverifiable", ".txt"],
      ["Kestwick supports 40 currencies.", "correct", ".png"],
    ],
  );
  await pressOn(page, "u");
  await page.getByRole("button", { name: "Remove" }).first().click();
  await pressOn(page, "Enter");
  assert.deepEqual(bySubject(box).kestwick.factChecks, kestwick.factChecks.slice(1));
});

workbenchScenario("words are found across markup, or refused", async (box, serve) => {
  startCycle(box);
  const table = "| Tool | Price |\n|---|---|\n| Brindle | £9 |";
  const text = `See [Brindle's *plans*](${PLANS_URL}) for\nmore. A \u202eturn.\n\n${table}\n\n每月九镑起。`;
  const { id } = capture(box, text);
  const bench = await serve();
  const sound = { about: "brindle", category: "price", verdict: "unverifiable", note: "Unclear" };
  const check = (changes) =>
    bench.request(`/run/run/fact/${id}`, {
      form: { ...sound, references: PLANS_URL, version: "v2", claim: "£9", ...changes },
    });
  for (const [claim, extract, shown = claim] of [
    [
      "Brindle's plans for more.",
      `[Brindle&#39;s *plans*](${PLANS_URL}) for\\nmore.`,
      "Brindle&#39;s plans for more.",
    ],
    ["Brindle\t£9", "Brindle | £9", "Brindle · £9"],
    ["A \\u202eturn", "turn&#34;"],
    ["九镑", "九镑"],
  ])
    assertShows((await check({ claim })).text, extract, `<q>${shown}</q>`);
  const stored = box.list("run/evidence");
  for (const [changes, told] of [
    [{ claim: "Brindle is free" }, "does not have the words"],
    [{ claim: " " }, "“Claim” is missing"],
    [{ category: "colour" }, "price, feature, category, limit"],
    [{ references: "the/plans" }, "not a whole address"],
    [{ references: "" }, "“Reference address” is missing"],
    [{ version: "" }, "“Its date or version” is missing"],
  ]) {
    const refusal = await check({ ...changes, note: "Another note" });
    assert.equal(refusal.status, 422);
    assertShows(refusal.text, told);
  }
  assert.deepEqual(box.list("run/evidence"), stored);
});
