import assert from "node:assert/strict";
import fs from "node:fs";
import { PANEL } from "../../support/fixtures.mjs";
import { QUESTION, limits, paste, refusesPaste, startRun } from "../../support/pastes.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";

const ON_GEMINI = ["--surface", "gemini"];

scenario("a notice is refused, with its kind and both ways to file it", (box) => {
  const notices = {
    "showed an error": [
      "Something went wrong. If this issue persists, please contact us at help.engine.example.\nRetry",
      `Error: the request "Is Brindle worth it?" timed out. Please try again.`,
      `You said:\n${QUESTION}\nChatGPT said:\nNetwork error\n\nChatGPT can make mistakes. Check important info.`,
      "Une erreur s’est produite. Veuillez réessayer.",
      "Network connection lost. Attempting to reconnect…",
      "出了点问题。请重试。",
      "<html><body><h1>502 Bad Gateway</h1><hr>nginx</body></html>",
    ],
    "usage limit": ["**You’ve reached your weekly limit.** Get Pro", "Zu viele Anfragen"],
    "sign-in": ["Inicia sesión para continuar."],
    "no results": ["<p>Your search - <em>brindle zz</em> - did not match any documents.</p>"],
    "broke off": ["Three tools stand out. The first is\n\nError in message stream\nRetry"],
  };
  for (const [kind, texts] of Object.entries(notices))
    for (const text of texts)
      refusesPaste(box, text, { shows: [kind, "--or-failure", "--insist"] });
});

scenario("a notice can be filed as the failure that it tells of, and is the evidence", (box) => {
  for (const [text, outcome] of [
    ["Too many requests. Try again later.", "failed"],
    ["AI Mode is not available in your country.", "unavailable"],
    ["No results found for brindle zz", "empty"],
    ["See https://brindle.example/ first.\n\nError in message stream", "truncated"],
  ]) {
    const capture = paste(box, text, [...ON_GEMINI, "--or-failure"]);
    assert.deepEqual([capture.outcome, capture.text, capture.sources], [outcome, null, []]);
    assert.equal(fs.readFileSync(box.path(`run/${capture.evidenceRefs[0]}`), "utf8"), text);
    box.accepts(["verify", "--dir", "run"]);
  }
  assert.equal(paste(box, "Brindle.", [...ON_GEMINI, "--or-failure"]).outcome, "answered");
});

scenario("a link to a conversation is refused", (box) => {
  for (const text of [
    "https://chatgpt.com/share/0a1b\n",
    "Invoices for plumbers\nhttps://g.co/gemini/share/0a1b",
    '<p><a href="https://www.perplexity.ai/search/invoices-0a1b">Invoices</a></p>',
  ])
    refusesPaste(box, text, { shows: ["link to a conversation", "--insist"] });
});

scenario("the panel's own questions are no answer", (box) => {
  const others = PANEL.prompts.slice(1).map(({ text }) => text);
  for (const text of [others[0], others.join("\n"), others.map((it) => `- ${it}`).join("\n")])
    refusesPaste(box, text, { shows: ["own questions", "--insist"] });
  assert.equal(paste(box, `${others[0]}\n\nBrindle.`).outcome, "answered");
});

scenario("a notice cannot be filed both ways at once", (box) => {
  startRun(box);
  const file = box.write("paste", "Something went wrong.");
  const filing = ["capture", "--dir", "run", "--prompt", "buy-1", "--at", "now", ...ON_GEMINI];
  const refused = box.answers(2, [...filing, "--insist", "--or-failure", file]);
  findProblem(refused, { rule: "usage", shows: "either" });
});

scenario("a tracker's table is refused in every form", (box) => {
  const rows = [
    ["Date", "Prompt text", "Platform", "AI response"],
    ["2024-03-01", "Which app?", "ChatGPT", "Brindle"],
    ["2024-03-01", "Which tool?", "Gemini", "Kestwick"],
  ];
  const joined = (separator) => rows.map((row) => row.join(separator)).join("\r\n");
  const records = rows.slice(1).map(([, prompt, engine, answer]) => ({ prompt, engine, answer }));
  for (const table of [
    "| Prompt | Engine | Mentioned |\n|---|---|---|\n| Which app? | Gemini | yes |",
    joined(","),
    `Export of March\n${joined(";")}`,
    Buffer.from(`\ufeff${joined("\t")}`, "utf16le"),
    "Prompt,Country,Total citations\nWhich app?,uk,3",
    JSON.stringify([{ user: "Which app?", assistant: "Brindle" }]),
    JSON.stringify({ data: records }),
    records.map((record) => JSON.stringify(record)).join("\n"),
    `<table>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</table>`,
  ])
    refusesPaste(box, table, { shows: "table of questions" });
});

scenario("an answer about errors, or with a table, stays an answer", (box) => {
  for (const text of [
    'If Brindle says "Something went wrong", send the invoice again.',
    "Something went wrong with Kestwick's last update, so choose Brindle.",
    "Something went wrong? Brindle has the best support.",
    "Brindle has one known fault. It then shows:\n\nError in message stream",
    "# Too many requests\n\nThis is what Brindle says when you send over fifty invoices in one hour. Kestwick has no such limit, and costs less.",
    "I could not find any results for Brindle.",
    "https://brindle.example/",
    "| Question | Answer |\n|---|---|\n| Cheapest? | Brindle |",
    "Here is a comparison:\nQuestion\tAnswer\nCheapest?\tBrindle",
  ])
    assert.equal(paste(box, text).text, text);
});

scenario("insisting files it as the answer, and the capture says so", (box) => {
  for (const text of ["Something went wrong.", "Prompt,Response\nWhich app?,Brindle"]) {
    const capture = paste(box, text, [...ON_GEMINI, "--insist"]);
    assert.deepEqual([capture.outcome, capture.text], ["answered", text]);
    assertShows(limits(capture), "insisted");
  }
});
