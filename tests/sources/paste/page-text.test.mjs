import assert from "node:assert/strict";
import { QUESTION, cited, limits, paste, refusesPaste } from "../../support/pastes.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const ANSWER = "Brindle suits a plumber: https://brindle.example/plans.\n\nIt is quick.";
const FOOTER = "ChatGPT can make mistakes. Check important info.";

scenario("the text of a whole page loses its header, sidebar, buttons and footer", (box) => {
  for (const page of [
    `Skip to content\nChat history\nKestwick prices\n\nYou said:\n${QUESTION}\nChatGPT said:\nThought for 4s\n${ANSWER}\n\nSources\nNo file chosen\n${FOOTER}`,
    `Home\nDiscover\n${QUESTION}\nKestwick prices\n\n# ${QUESTION}\nAnswer\nImages\n${ANSWER}\nShare\nRelated\nIs Kestwick cheap?`,
    `---\ntitle: "Kestwick"\n---\n##### Tú dijiste:\n¿Kestwick?\n###### ChatGPT Plus\n${ANSWER}\n\n${FOOTER}`,
    `---\ntitle: "Kestwick"\n---\n${ANSWER}\n\n${FOOTER}`,
    `Du hast gesagt:\n${QUESTION}\nChatGPT hat gesagt:\n${ANSWER}\nChatGPT kann Fehler machen. Überprüfe wichtige Informationen.`,
    `${ANSWER} AI responses may include mistakes. Learn moreThank you\n[Kestwick](https://kestwick.example/)`,
    `${ANSWER}\n\nYou've hit the Free plan limit for this model.\n\n${FOOTER}\n\n[Terms](https://engine.example/terms)`,
  ]) {
    const capture = paste(box, page);
    assert.deepEqual([capture.text, cited(capture)], [ANSWER, ["https://brindle.example/plans"]]);
    assertShows(limits(capture), "left out");
  }
});

scenario("a footer is found where it runs into the answer, and never stands for one", (box) => {
  const run = "Brindle 4.5(90)AI responses may include mistakes. Learn more";
  assert.equal(paste(box, run).text, "Brindle 4.5(90)");
  const unanswered = `You said:\n${QUESTION}\nChatGPT said:\n\nAttach\nSearch\n${FOOTER}`;
  refusesPaste(box, unanswered, { shows: "blank" });
});

scenario("links that are defined after the footer are still cited", (box) => {
  const capture = paste(box, `Try [Brindle][1].\n\n${FOOTER}\n\n[1]: https://brindle.example/`);
  assert.deepEqual(cited(capture), ["https://brindle.example/"]);
});

scenario("an answer keeps words that only look like a page's", (box) => {
  for (const text of [
    `Its footer says "${FOOTER}" Brindle has none.`,
    "ChatGPT can make mistakes in sums, so use Brindle.",
    `Brindle shows no such line:\n\n* ${FOOTER}\n* Kestwick does.`,
    `Search\n\nBrindle is best.\n\n## ${QUESTION}\n\nRelated\n\nKestwick.\n\nCopilot`,
  ])
    assert.equal(paste(box, text).text, text);
});

scenario("a page of several turns is refused in other languages, and by its footers", (box) => {
  const turn = `${"Brindle is quick. ".repeat(30)}\nAI responses may include mistakes.\n`;
  for (const page of [
    "A?\nO ChatGPT disse:\nB.\nVocê disse:\nC?",
    "ChatGPT 說：\nB\n你說：\nC",
    turn + turn,
  ])
    refusesPaste(box, page, { shows: "several turns" });
});

scenario("a site's own workings are never cited, though its public pages are", (box) => {
  const text = `[Brindle](https://www.google.com/search?q=brindle) or [ChatGPT](https://chatgpt.com/pricing).
https://chatgpt.com/backend-api/frame.html`;
  assert.deepEqual(cited(paste(box, text)), ["https://chatgpt.com/pricing"]);
});

scenario("ChatGPT's block marks and pictures are left out, except in code", (box) => {
  const code = "```\n:::note\n:::\n```";
  const capture = paste(
    box,
    `:::contextList\n【{"image_fetch": "Kestwick van"}】\n**Brindle** wins.iturn0image2\n:::\n
:::writing{id="1"}\nDear client,image_group{"query":["Kestwick"]}\n:::\n\n${code}`,
  );
  assert.equal(capture.text, `**Brindle** wins.\n\nDear client,\n\n${code}`);
});

scenario("an address ends where the sentence goes on, in any script", (box) => {
  const cases = [
    ["“https://a.example”", "https://a.example"],
    ["«\u202fhttps://b.example/prix\u202f»", "https://b.example/prix"],
    ["https://c.example\u00a0: oui", "https://c.example"],
    ["見るhttps://d.example/ja。次", "https://d.example/ja"],
    ["https://e.example/priceをご覧", "https://e.example/price"],
    ["https://f.example/をご覧", "https://f.example/"],
    ["https://g.example了解，", "https://g.example"],
    ["https://h.example에서", "https://h.example"],
    ["https://i.example/a، ثم", "https://i.example/a"],
    ["https://j.example/a—the best", "https://j.example/a"],
    ["https://k.example's plan", "https://k.example"],
    ["(see https://l.example/Pipe_(tool)).", "https://l.example/Pipe_(tool)"],
    ["https://m.example/café?tag[]=a:", "https://m.example/caf%C3%A9?tag[]=a"],
    ["https://n.example/東京2020年、", `https://n.example/${encodeURI("東京2020年")}`],
    ["https://bücher.example/цены…", `https://xn--bcher-kva.example/${encodeURI("цены")}`],
    ["https://o.example/a[7] too", "https://o.example/a"],
  ];
  const capture = paste(box, cases.map(([text]) => text).join("\n\n"));
  assert.deepEqual(
    cited(capture),
    cases.map(([, url]) => url),
  );
  const listed = paste(box, "A.[1][2]\n\n[1] https://a.example。\n[2](https://b.example/x–y)");
  assert.deepEqual(cited(listed), ["https://a.example", "https://b.example/x%E2%80%93y"]);
});
