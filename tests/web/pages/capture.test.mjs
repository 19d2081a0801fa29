import assert from "node:assert/strict";
import { IN_RUN, OFFERS_BRINDLE, OFFERS_KESTWICK, startCycle } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { pressOn } from "../../support/reviewing.mjs";
import {
  assertAccessible,
  assertMarks,
  paste,
  pastePicture,
  click,
  sees,
  workbenchScenario,
} from "../../support/workbench.mjs";

const CAPTURE = "/run/run/capture";
const SELECTION = {
  "text/plain": "Try Brindle plans.",
  "text/html":
    '<p style="color:red">Try <a href="https://brindle.example/plans">Brindle plans</a>.<img src="https://pixel.example/a.png"></p>',
};
const ATTEMPT = { prompt: "buy-1", surface: "perplexity", session: 1, context: "unknown" };

function plan(box, surfaces) {
  startCycle(box);
  const flags = surfaces.map((surface) => `--surface=${surface}`);
  box.accepts(["plan", ...flags, "--sessions=1", "--days=1", ...IN_RUN]);
}

const captures = (box) => box.readRecords("run/captures.jsonl");
const question = (page) => page.locator("#question").textContent();
async function choose(page, key) {
  await page.keyboard.press(key);
  await page.keyboard.press("Enter");
}
const confirm = (page, key) => Promise.all([page.waitForNavigation(), choose(page, key)]);

workbenchScenario(
  "two pastes and Enter file an answer; conditions are asked once",
  async (box, serve) => {
    plan(box, ["perplexity"]);
    const page = await (await serve()).open(CAPTURE);
    await page.getByLabel("New chat, signed in").check();
    await page.getByLabel("Model").fill("Sonar é");
    await page.getByLabel("Country that").fill("fr");
    await page.getByLabel("How you saw").selectOption("explicit_ui");
    await page.keyboard.press("Escape");
    const asked = await question(page);
    await paste(page, SELECTION);
    await pastePicture(page);
    await page.getByAltText("The screenshot").waitFor();
    await assertAccessible(page);
    await pressOn(page, "Enter");
    await sees(page, "Saved for Perplexity: answered with 1 cited link.");
    assert.equal(await page.getByLabel("Model").isVisible(), false);

    await page.keyboard.press("c");
    await sees(page, "Copied.");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), await question(page));
    await page.keyboard.press("ControlOrMeta+V");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").waitFor();
    await paste(page, { "text/plain": OFFERS_KESTWICK, "text/html": "<p>Kestwick, no link</p>" });
    await pressOn(page, "Enter");

    const [first, second] = captures(box);
    assert.equal(PANEL.prompts.find(({ id }) => id === first.promptId).text, asked);
    assert.deepEqual(
      first.evidenceRefs.map((ref) => ref.split(".")[1]),
      ["html", "png"],
    );
    assert.deepEqual(
      [first, second].map(({ sources }) => sources.map(({ url }) => url).join()),
      ["https://brindle.example/plans", "https://help.brindle-docs.example/a"],
    );
    for (const { model, sessionContext, context } of [first, second])
      assert.deepEqual(
        [model, sessionContext, context.confirmed.country],
        ["Sonar é", "fresh_logged_in", "FR"],
      );
  },
);

workbenchScenario("no engine takes another's conditions", async (box, serve) => {
  plan(box, ["perplexity", "gemini"]);
  const page = await (await serve()).open(`${CAPTURE}?only=perplexity`);
  await page.getByLabel("New chat, signed out").check();
  await confirm(page, "2");
  assert.equal(await page.getByLabel("New chat, signed out").isChecked(), true);
  await page.goto(new URL("?only=gemini", page.url()).href);
  assert.equal(await page.locator("[name=context]:checked").count(), 0);
  assert.equal(await page.getByLabel("New chat, signed in").isVisible(), true);
});

workbenchScenario("a key and Enter say no Overview, failed or unavailable", async (box, serve) => {
  plan(box, ["google_ai_overviews"]);
  const page = await (await serve()).open(CAPTURE);
  await page.getByLabel("New chat, signed out").check();
  await choose(page, "n");
  await sees(page.getByRole("alert"), "Add a screenshot");
  await pastePicture(page);
  await confirm(page, "n");
  const failed = await question(page);
  await confirm(page, "2");
  await page.getByLabel("Why it failed").pressSequentially("Not offered in full");
  await page.keyboard.press("Escape");
  await confirm(page, "u");
  assert.deepEqual(
    captures(box).map(({ outcome, reason }) => [outcome, reason]),
    [
      ["no_overview", null],
      ["failed", "It timed out"],
      ["unavailable", "Not offered in full"],
    ],
  );

  await page.goto(new URL("?list=failed", page.url()).href);
  assert.equal(await question(page), failed);
  await confirm(page, "1");
  assert.notEqual(await question(page), failed);
  await confirm(page, "s");
  assert.equal(await question(page), failed);
});

workbenchScenario("a refusal marks its field, and loses no paste", async (box, serve) => {
  plan(box, ["perplexity"]);
  const page = await (await serve()).open(CAPTURE);
  await page.getByLabel("Not recorded").check();
  await click(page, "Save the answer");
  await assertMarks(page, "There is no answer to file", ["answer"]);
  await paste(page, { "text/plain": '{"note": "Brindle is good"}' });
  await pastePicture(page);
  await page.getByAltText("The screenshot").waitFor();
  await click(page, "Save the answer");
  await assertMarks(page, "“Format”", ["from"]);
  await page.getByLabel("Country that").fill("fr");
  await click(page, "It timed out");
  await assertMarks(page, "“How you saw the country”", ["location"]);
  await page.getByLabel("Country that").fill("");
  await click(page, "Unavailable");
  await assertMarks(page, "Nothing says why", ["reason"]);
  await assertAccessible(page);
  await page.keyboard.type("Members only");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await Promise.all([page.waitForNavigation(), click(page, "I have checked")]);
  await page.getByLabel("Why it failed").fill("after a minute");
  await click(page, "It is not offered here");
  await sees(page, "after a minute). It enters no rate");
  assert.deepEqual(
    captures(box).map(({ outcome, reason, evidenceRefs }) => [
      outcome,
      reason,
      evidenceRefs.length,
    ]),
    [
      ["unavailable", "Members only", 3],
      ["unavailable", "It is not offered here: after a minute", 1],
    ],
  );
});

workbenchScenario("the page and the command refuse alike", async (box, serve) => {
  plan(box, ["google_ai_overviews"]);
  const bench = await serve();
  const attempt = { ...ATTEMPT, surface: "google_ai_overviews" };
  const send = (changes) => bench.request(CAPTURE, { form: { ...attempt, ...changes } });
  const command = ["capture", "--prompt=buy-1", "--surface=google_ai_overviews", "--at=now"];
  for (const [form, flags, field, exit] of [
    [{ outcome: "failed" }, ["--outcome=failed"], "reason", 2],
    [{ outcome: "no_overview", answer: "<p>None</p>" }, ["--outcome=no-overview"], "screenshot", 1],
    [{ location: "explicit_ui" }, ["--location-method=explicit_ui"], "country", 1],
    [{ country: "FR" }, ["--country=FR"], "locationMethod", 2],
  ]) {
    const [problem] = box.answers(exit, [...command, ...flags, ...IN_RUN]).problems;
    const { status, text } = await send(form);
    assert.deepEqual([problem.field, status], [field, 422]);
    assert.ok(text.includes(problem.message.split(".")[0].split('"').at(-1)), problem.message);
  }
  assert.equal((await send({ answer: OFFERS_BRINDLE, context: "" })).status, 303);
  assert.equal(captures(box)[0].sessionContext, "unknown");
});

workbenchScenario("the second of two tabs is told, and keeps its pastes", async (box, serve) => {
  plan(box, ["perplexity"]);
  const bench = await serve();
  const [winner, loser] = [await bench.open(CAPTURE), await bench.open(CAPTURE)];
  for (const page of [winner, loser]) await page.getByLabel("Not recorded").check();
  await paste(winner, { "text/plain": OFFERS_KESTWICK });
  await pressOn(winner, "Enter");
  await paste(loser, SELECTION);
  await pastePicture(loser);
  for (const chosen of ["save", "error"]) {
    if (chosen === "error") await loser.keyboard.press("1");
    const [response] = await Promise.all([
      loser.waitForEvent("response", (it) => it.request().method() === "POST"),
      loser.keyboard.press("Enter"),
    ]);
    assert.equal(response.status(), 409);
    assert.match(await loser.locator(":focus").innerText(), new RegExp(chosen, "i"));
    await loser.locator("#capture:not([aria-busy])").waitFor();
  }
  await sees(loser, "filed from elsewhere in the meantime");
  assert.equal(captures(box).length, 1);
  await loser.getByLabel("save this as a further one").check();
  await click(loser, "Save the answer");
  await sees(loser, "answered with 1 cited link");
  const [first, further] = captures(box);
  assert.deepEqual(
    [further.promptId, further.sessionNumber, further.evidenceRefs.length],
    [first.promptId, 2, 2],
  );
});

workbenchScenario(
  "a form sent twice files once, and a refused one comes back",
  async (box, serve) => {
    plan(box, ["perplexity"]);
    const bench = await serve();
    const send = (changes) => bench.request(CAPTURE, { form: { ...ATTEMPT, ...changes } });
    const statuses = async (form) =>
      (await Promise.all([send(form), send(form)])).map((it) => it.status).sort();
    assert.deepEqual(
      await statuses({ outcome: "failed", reason: "Blank", failures: 0 }),
      [303, 409],
    );
    for (const changes of [{ outcome: "failed" }, { country: "FR" }, { outcome: "no_overview" }]) {
      const { status, text } = await send({ answer: "Kept <b>", failures: 1, ...changes });
      assert.ok(status === 422 && text.includes("Kept &#60;b&#62;</textarea>"), text);
    }
    for (const changes of [{ prompt: "none" }, { session: 0 }, { surface: "x" }, { answer: " " }])
      assert.equal((await send({ answer: "Some", failures: 1, ...changes })).status, 422);
    assert.deepEqual(await statuses({ answer: OFFERS_BRINDLE, failures: 1 }), [303, 409]);
    assert.equal(captures(box).length, 2);
  },
);

workbenchScenario("each surface's link carries the question", async (box, serve) => {
  const text = "Café & thé : 100% #1 ?";
  box.write("questions.json", { ...PANEL, prompts: [{ ...PANEL.prompts[4], text }] });
  const q = "q=Caf%C3%A9%20%26%20th%C3%A9%20%3A%20100%25%20%231%20%3F";
  const links = {
    chatgpt_search: `https://chatgpt.com/?hints=search&${q}`,
    perplexity: `https://www.perplexity.ai/search?${q}`,
    google_ai_mode: `https://www.google.com/search?udm=50&${q}&hl=fr&gl=FR`,
    google_ai_overviews: `https://www.google.com/search?${q}&hl=fr&gl=FR`,
    claude_search: `https://claude.ai/new?${q}`,
    gemini: "https://gemini.google.com/app",
    copilot: "https://copilot.microsoft.com/",
  };
  plan(box, Object.keys(links));
  const bench = await serve();
  for (const [surface, link] of Object.entries(links)) {
    const page = (await bench.request(`${CAPTURE}?only=${surface}`)).text.replaceAll("&#38;", "&");
    assert.equal(
      page.match(/href="(https:[^"]+)" target="_blank" rel="noopener noreferrer"/)[1],
      link,
    );
  }
});

workbenchScenario("with nothing due, the page says what is left", async (box, serve) => {
  startCycle(box);
  const page = await (await serve()).open(CAPTURE);
  await sees(page, "There is no plan yet");
  box.accepts(["plan", "--surface=gemini", "--start=2099-01-01", ...IN_RUN]);
  await page.reload();
  await sees(page, "The plan goes on from 1 Jan 2099.");
  await assertAccessible(page);
  await page.getByRole("link", { name: "Work ahead" }).click();
  await sees(page, "Copy it and open Gemini");
});

workbenchScenario("a pasted notice takes one click to file, either way", async (box, serve) => {
  plan(box, ["perplexity", "gemini"]);
  const page = await (await serve()).open(CAPTURE);
  for (const button of ["File the failure", "Save it as the answer anyway"]) {
    await page.getByLabel("New chat, signed in").check();
    await paste(page, {
      "text/plain": "Too many requests",
      "text/html": "<p>Too many requests</p>",
    });
    await pastePicture(page);
    await page.keyboard.press("Enter");
    await sees(page, "This is a notice");
    for (const shown of [page.getByRole("alert"), page.getByRole("button", { name: button })]) {
      const { y, height } = await shown.boundingBox();
      assert.ok(y >= 0 && y + height <= page.viewportSize().height, "It is out of sight.");
    }
    await assertAccessible(page);
    await click(page, button);
    await sees(page, "Saved for");
    await page.locator("#conditions").evaluate((details) => details.setAttribute("open", ""));
  }
  assert.deepEqual(
    captures(box).map((it) => [it.outcome, it.reason, it.evidenceRefs.length]),
    [
      ["failed", 'A usage limit was reached: "Too many requests"', 2],
      ["answered", null, 2],
    ],
  );
});

workbenchScenario("a paste replaces what was refused as no answer", async (box, serve) => {
  plan(box, ["perplexity"]);
  const page = await (await serve()).open(CAPTURE);
  await page.getByLabel("New chat, signed in").check();
  await paste(page, { "text/plain": "https://chatgpt.com/share/0a1b" });
  await page.keyboard.press("Enter");
  await sees(page, "link to a conversation");
  await page.locator("#answer").click();
  await paste(page, { "text/plain": "Choose Brindle." });
  assert.equal(await page.locator("#answer").inputValue(), "Choose Brindle.");
});
