import assert from "node:assert/strict";
import { File } from "node:buffer";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
  startCycle,
} from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { pressOn } from "../../support/reviewing.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { serpReply } from "../../support/saved-replies.mjs";
import {
  assertAccessible,
  click,
  paste,
  pastePicture,
  sees,
  workbenchScenario,
} from "../../support/workbench.mjs";

const CAPTURE = "/run/run/capture";
const ATTEMPT = { prompt: "buy-1", surface: "perplexity", session: 1, careful: "yes" };
const SPELT = "https://one.example/a and https://two.example/b";
const SELECTION = {
  "text/plain": `Try Brindle plans, or ${SPELT}.`,
  "text/html": `<style>p{}</style><p style="color:red">Try <a href="https://brindle.example/plans">Brindle plans</a>, or ${SPELT}.</p>`,
};
const SOURCES = {
  "text/plain": "Also [Help](https://help.example/c).",
  "text/html": '<p>Also <a href="https://guide.example/d">Help</a>.</p>',
};

function plan(box) {
  startCycle(box);
  box.accepts(["plan", "--surface=perplexity", "--sessions=1", "--days=1", ...IN_RUN]);
}

const captures = (box) => box.readRecords("run/captures.jsonl");
const hosts = ({ sources }) => sources.map(({ host }) => host.split(".")[0]).sort();

async function upload(bench, address, fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const headers = { cookie: bench.cookie, origin: bench.origin };
  const sent = { method: "POST", body, headers, redirect: "manual" };
  const response = await fetch(bench.origin + address, sent);
  return { status: response.status, text: await response.text() };
}

async function typeAstray(page) {
  await page.getByLabel("Why it failed").fill("A reason");
  await page.keyboard.press("Escape");
  await page.keyboard.type("unusual 1 zoo s 12345");
  assert.equal(await page.getByLabel("It showed no sources").isChecked(), false);
  await page.keyboard.type("1 ", { delay: 450 });
  await page.getByLabel("Why it failed").fill("");
}

/** Gives the text that the box then holds. */
async function pasteInPieces(page) {
  const answer = page.locator("#answer");
  await answer.fill("\n");
  await paste(page, SELECTION);
  await page.keyboard.type(" a word ");
  await paste(page, SELECTION);
  await paste(page, SOURCES);
  await sees(page, "Added below the paste before it. Pasted, with 5 links.");
  const both = await answer.inputValue();
  await click(page, "Keep only the last paste");
  assert.doesNotMatch(await answer.inputValue(), /Brindle/);
  await click(page, "Put it back as it was");
  return both;
}

workbenchScenario("no paste or link is lost, and no stray key files", async (box, serve) => {
  plan(box);
  const page = await (await serve()).open(CAPTURE);
  const answer = page.locator("#answer");
  const kept = () => page.locator("#capture[data-kept]").waitFor();
  const question = await page.locator("#question").textContent();
  await page.getByLabel("New chat, signed in").check();
  await typeAstray(page);
  const both = await pasteInPieces(page);
  await pastePicture(page);
  await page.getByAltText("The screenshot").waitFor();
  await kept();
  await page.getByRole("link", { name: "Voided answers" }).click();
  await sees(page, "No answer has been voided");
  await page.goBack();
  await sees(page, "This was kept from before");

  /* The server is away, and then it sends the form on to some other page. */
  for (const reply of ["Promise.reject(new TypeError())", "Response.redirect(location.href)"]) {
    await page.evaluate(`void (window.fetch = async () => ${reply})`);
    await click(page, "Save the answer");
    await sees(page, "Your paste is kept");
    await kept();
    await page.reload();
    await page.getByAltText("The screenshot").waitFor();
  }
  assert.deepEqual([await answer.inputValue(), captures(box)], [both, []]);

  await click(page, "It timed out");
  await sees(page, "You pasted what may be an answer");
  await assertAccessible(page);
  await Promise.all([page.waitForNavigation(), click(page, "Save the answer")]);
  const [filed] = captures(box);
  assert.deepEqual(hosts(filed), ["brindle", "guide", "help", "one", "two"]);
  assert.deepEqual(
    [filed.text.match(/Try/g).length, filed.evidenceRefs.length, filed.sessionContext],
    [1, 4, "fresh_logged_in"],
  );
  assert.equal(await answer.inputValue(), "");

  await click(page, "Undo");
  await sees(page, "This was kept from before");
  assert.deepEqual(
    [await page.locator("#question").textContent(), await answer.inputValue(), captures(box)],
    [question, both, []],
  );
  await pressOn(page, "Enter");
  assert.equal(captures(box)[0].text, filed.text);
  box.accepts(["verify", ...IN_RUN]);
});

workbenchScenario("a likely slip is asked about, and filed once confirmed", async (box, serve) => {
  plan(box);
  capture(box, OFFERS_BRINDLE, { prompt: "buy-2" });
  const bench = await serve();
  const picture = new File([PNG], "shot.png");
  const overview = { surface: "google_ai_overviews", outcome: "no_overview", screenshot: picture };
  const marked = '<div data-message-author-role="assistant"><p>Choose Brindle.</p></div>';
  const slips = [
    [{ html: new Blob([marked]) }, "from ChatGPT Search, and this attempt is for Perplexity"],
    [{ answer: "Try [it](https://a.example/?utm_source=chatgpt.com)." }, "from ChatGPT Search"],
    [{ answer: OFFERS_BRINDLE }, "already filed for Perplexity"],
    [{ answer: `${OFFERS_BRINDLE}\n\n` }, PANEL.prompts[0].text],
    [{ answer: OFFERS_KESTWICK, usual: "timeout" }, "may be an answer"],
    [{ answer: OFFERS_KESTWICK, outcome: "failed", reason: "Slow" }, "may be an answer"],
    [{ answer: OFFERS_KESTWICK, ...overview }, "may be an answer"],
    [overview, null],
    [overview, "already filed for Google AI Overviews"],
    [{ answer: "Too many requests", usual: "limit" }, null],
  ];
  for (const [place, [changes, words]] of slips.entries()) {
    const fields = { ...ATTEMPT, session: place + 1, ...changes };
    let reply = await upload(bench, CAPTURE, fields);
    if (words) {
      assertShows(reply.text, words);
      assert.deepEqual([reply.status, captures(box).length], [422, place + 1]);
      const address = reply.text.match(/formaction="([^"]+)"/)[1].replaceAll("&#38;", "&");
      for (const button of ["outcome", "usual"]) delete fields[button];
      reply = await upload(bench, address, fields);
    }
    assert.deepEqual([reply.status, captures(box).length], [303, place + 2], words);
  }
  assert.deepEqual(
    captures(box)
      .slice(5, 8)
      .map(({ outcome }) => outcome),
    ["failed", "failed", "no_overview"],
  );

  acceptSuggestions(box);
  const undo = (place) => bench.request(CAPTURE, { form: { undo: captures(box).at(place).id } });
  assertShows((await undo(0)).text, "has been reviewed since");
  assert.equal((await undo(-1)).status, 303);
  assert.equal(captures(box).length, slips.length);
});

workbenchScenario("Capture leads to the uploads, and to every failure", async (box, serve) => {
  plan(box);
  const bench = await serve();
  for (let session = 1; session <= 7; session++) {
    const form = { ...ATTEMPT, session, outcome: "failed", reason: `Fault number ${session}` };
    await bench.request(CAPTURE, { form });
  }
  const follow = async (from, words) =>
    (await bench.request(from)).text.match(`href="([^"]+)">${words}`)[1];
  for (const from of [CAPTURE, "/run/run/"]) {
    const { text } = await bench.request(await follow(from, "See all the failures"));
    assert.equal(new Set(text.match(/Fault number \d/g)).size, 7);
  }

  const address = await follow(CAPTURE, "Upload a ChatGPT export");
  const files = new File([JSON.stringify(serpReply("a", PANEL.prompts[0].text))], "reply.json");
  for (const words of ["1 attempt was filed", "Already filed or voided, and so passed over: 1"])
    assertShows((await upload(bench, address, { kind: "replies", files })).text, words);
  const send = (text) => upload(bench, address, { file: new File([text], "conversations.json") });
  const turn = (id, parent, role, text) => {
    const content = { content_type: "text", parts: [text] };
    const message = { id, author: { role }, content, status: "finished_successfully" };
    return { parent, message: { ...message, create_time: Date.now() / 1000 } };
  };
  const mapping = {
    a: turn("a", null, "user", PANEL.prompts[0].text),
    b: turn("b", "a", "assistant", OFFERS_KESTWICK),
  };
  const exported = JSON.stringify([{ id: "chat", current_node: "b", mapping }]);
  assertShows((await send(exported)).text, "1 attempt was filed");
  assert.equal((await send("not an export")).status, 422);
  assert.equal(captures(box).length, 9);
});
