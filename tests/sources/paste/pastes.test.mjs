import assert from "node:assert/strict";
import fs from "node:fs";
import {
  QUESTION,
  cited,
  limits,
  paste,
  refusesPaste,
  retrieved,
  filed,
  startRun,
} from "../../support/pastes.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { zip } from "../../support/zip.mjs";

const LOGO = '<img src="https://r2cdn.perplexity.ai/pplx-full-logo-dark.png" width="120"/>\n\n';
const DIVIDER = '<div align="center">⁂</div>\n\n';

scenario("ChatGPT's copy is kept as it is, and only the links used are cited", (box) => {
  const text = `**Brindle** suits sole traders ([Trade Talk][1], [Brindle][2]).

![logo](https://pictures.example/a.png) \`https://code.example/\`

[1]: https://tradetalk.example/a?utm_source=chatgpt.com "Apps \\"rated\\""
[2]: https://www.brindle.example/?x=1&utm_source=chatgpt.com "Brindle"
[3]: https://unused.example/ "Unused"`;
  const capture = paste(box, text, []);
  assert.equal(capture.text, text);
  assert.deepEqual(
    capture.sources.map((it) => [it.id, it.host, it.title, it.cited]),
    [
      ["s1", "tradetalk.example", 'Apps "rated"', true],
      ["s2", "www.brindle.example", "Brindle", true],
      ["s3", "unused.example", "Unused", false],
    ],
  );
  assert.deepEqual(
    [capture.surface, capture.model, capture.searched, capture.context.confirmed.country],
    ["chatgpt_search", "not_disclosed", null, null],
  );
});

scenario("numbered markers become chips, and the list after them leaves the text", (box) => {
  const lists = [
    "[1] https://a.example/\n[2] https://b.example/\n[3] https://c.example/",
    "Citations:\n[1](https://a.example/)\n[2](https://b.example/)\n[3](https://c.example/)",
    "[1] First - https://a.example/\n[2] https://b.example/ - Second\n[3] https://c.example/",
  ];
  for (const list of lists) {
    const code = "Use `row[3]` in [2024].\n\n```\nrow[3]\n```";
    const capture = paste(
      box,
      `- Brindle is quick.[1][2] It is cheap [1, 2].\n\n${code}\n\n${list}\n`,
    );
    const chips = "([1](https://a.example/)) ([2](https://b.example/))";
    assert.equal(capture.text, `- Brindle is quick. ${chips} It is cheap ${chips}.\n\n${code}`);
    assert.deepEqual(retrieved(capture), ["https://c.example/"]);
    assert.deepEqual(capture.claims, [
      { text: "Brindle is quick.", sourceIds: ["s1", "s2"] },
      { text: "It is cheap", sourceIds: ["s1", "s2"] },
    ]);
  }
});

scenario("Perplexity's export loses its logo, title, hidden span and uploads", (box) => {
  const body = `Kestwick.[^1_1][^1_3][^1_4]\n<span style="display:none">[^1_2]</span>\n\n${DIVIDER}`;
  const notes = `[^1_1]: https://a.example/Price List.pdf\n\n[^1_2]: https://b.example/\n
[^1_3]: https://ppl-ai-file-upload.s3.amazonaws.com/mine.pdf\n\n[^1_4]: my accounts.xlsx\n`;
  for (const title of [QUESTION, QUESTION.replace(" send", "\n\nsend"), "Brindle notes"]) {
    const capture = paste(box, `${LOGO}# ${title}\n\n${body}${notes}`, []);
    assert.equal(capture.text, "Kestwick. ([1](https://a.example/Price%20List.pdf))");
    assert.deepEqual(retrieved(capture), ["https://b.example/"]);
    assert.equal(capture.surface, "perplexity");
    assert.equal(limits(capture).includes("Brindle notes"), title === "Brindle notes");
  }
});

scenario("a paste reads the same however it was saved, and is its own evidence", (box) => {
  const text = "**Café** Brindle\n\n- très bien";
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  const forms = [
    Buffer.from(`\ufeff${text}\n`),
    Buffer.from(text.replaceAll("\n", "\r\n")),
    Buffer.from(text.replaceAll("\n", "\r")),
    Buffer.from(`${text}\0`),
    Buffer.from(text, "latin1"),
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  for (const bytes of forms) {
    const capture = paste(box, bytes);
    assert.equal(capture.text, text);
    assert.deepEqual(fs.readFileSync(box.path(`run/${capture.evidenceRefs[0]}`)), bytes);
  }
});

scenario("the question and the speakers' labels are not part of the answer", (box) => {
  const openings = [
    `${QUESTION}\n`,
    `## ${QUESTION}\n\n`,
    `Skip to content\nYou said:\n${QUESTION}\nChatGPT said:\n`,
    `Vous avez dit\u00a0:\n${QUESTION}\nChatGPT a dit\u00a0:\n`,
    `**User:** ${QUESTION}\n\n**Assistant:** `,
  ];
  for (const opening of openings) assert.equal(paste(box, `${opening}Kestwick.`).text, "Kestwick.");
  const script = "You said you work alone.\n\nUser: hello\nAssistant: hi\nUser: bye";
  assert.equal(paste(box, script).text, script);
});

scenario("ChatGPT's markers leave their names, and lost citations are owned up to", (box) => {
  const capture = paste(
    box,
    '\ue203**\ue200entity\ue202["company","Brindle",0]\ue201** wins.\ue204' +
      '\ue200cite\ue202turn0search1\ue201\ue200image_group\ue202{"query":["Kestwick"]}\ue201' +
      " Yes.citeturn2view3【6†source】:contentReference[oaicite:0]{index=0}",
  );
  assert.equal(capture.text, "**Brindle** wins. Yes.");
  assertShows(limits(capture), "without links");
});

scenario("a numbered source whose link is broken is owned up to", (box) => {
  const capture = paste(box, "Brindle.[1]\n\n[1] https://a..example/");
  assert.deepEqual([capture.text, capture.sources], ["Brindle.", []]);
  assertShows(limits(capture), "without links");
});

scenario("plain text stays visible, and says that it may lack citations", (box) => {
  const capture = paste(box, "Try these:\n\n      <Brindle> (see https://brindle.example/plans).");
  assert.equal(capture.source.adapter, "text");
  assert.equal(capture.text, "Try these:\n\n\\<Brindle> (see https://brindle.example/plans).");
  assert.deepEqual(cited(capture), ["https://brindle.example/plans"]);
  assertShows(limits(capture), "citations may be missing");
});

scenario("links are unwrapped, encoded and merged", (box) => {
  const bing = Buffer.from("https://c.example/?a=~b").toString("base64url");
  const links = [
    "https://www.google.co.uk/url?q=&url=https%3A%2F%2Fa.example%2Fp%3Fx%3D1&ved=2",
    "https://a.example/p?x=1&utm_medium=ai#:~:text=quick",
    "https://me:secret@Bücher.example:8443/été 100%",
    `https://www.bing.com/ck/a?p=1&u=a1${bing}`,
    "https://www.google.com/goto?url=CAESabc",
    "https://google.evil.example/url?q=https://brindle.example/",
    "mailto:help@brindle.example",
  ];
  const capture = paste(box, links.map((link) => `- [page](<${link}>)`).join("\n"));
  assert.deepEqual(
    capture.sources.map(({ url, host }) => [url, host]),
    [
      ["https://a.example/p?x=1", "a.example"],
      ["https://xn--bcher-kva.example:8443/%C3%A9t%C3%A9%20100%25", "xn--bcher-kva.example"],
      ["https://c.example/?a=~b", "c.example"],
      [links[4], null],
      [links[5], "google.evil.example"],
    ],
  );
  assertShows(limits(capture), "hide their destination");
});

scenario("a paste that names no engine gets no surface", (box) => {
  const text = "Brindle.[1]\n\n[1] https://a.example/?utm_source=chatgpt.com";
  refusesPaste(box, text, { rule: "capture-incomplete", shows: "--surface" }, []);
});

scenario("several turns are refused", (box) => {
  const threads = [
    "You said:\nA?\nChatGPT said:\nB.\nYou said:\nC?\nChatGPT said:\nD.",
    "B.\n\nYou said:\nC?\nChatGPT said:\nD.\nChatGPT said:\nE.",
    "## Prompt:\nA?\n## Response:\nB.\n## Prompt:\nC?\n## Response:\nD.",
    `${LOGO}# A?\n\nB.\n\n---\n\n# C?\n\nD.`,
    "B.[^1_1] D.[^2_1]\n\n[^1_1]: https://a.example/\n[^2_1]: https://b.example/",
    "B ([a][1])\n\n[1]: https://a.example/\n\nD ([b][1])\n\n[1]: https://b.example/",
  ];
  for (const thread of threads) refusesPaste(box, thread, { shows: "several turns" });
});

scenario("what is not an answer is refused by name", (box) => {
  const cases = [
    ["", "blank"],
    ["\ufeff \r\n\u200b", "blank"],
    [QUESTION, "blank"],
    [`${LOGO}# ${QUESTION}\n`, "blank"],
    [Buffer.from("89504e470d0a1a0a0000", "hex"), "PNG image"],
    ["%PDF-1.7\n", "PDF"],
    ["{\\rtf1 Brindle}", "rich text"],
    [Buffer.from([1, 0, 2, 0, 255, 3]), "binary"],
    [zip({ "[Content_Types].xml": "<Types/>" }), "office document"],
  ];
  for (const [content, shows] of cases)
    for (const from of [[], ["--from", "markdown"]])
      refusesPaste(box, content, { shows }, ["--surface", "gemini", ...from]);
  const claude = '[{"uuid": "1", "chat_messages": []}]';
  refusesPaste(box, claude, { shows: "Claude export" }, ["--from", "text"]);
  refusesPaste(box, '{"note": "**Brindle** [1]"}', { shows: "JSON" });
});

scenario("a reply that is wrapped or damaged is never taken for an answer's text", (box) => {
  const reply = '{\n"text": "**Brindle**"\n}\n';
  const fenced = `\`\`\`json\n${reply}\`\`\`\n`;
  for (const text of [fenced, `// saved\n${reply}`, `HTTP/2 200\r\nage: 0\r\n\r\n${reply}`])
    refusesPaste(box, text, { shows: ["line 1 is not JSON", "nothing around it"] });
  refusesPaste(box, reply.replace('"\n}', '",\n}'), { shows: "line 3 is not JSON" });
  assert.equal(
    paste(box, fenced, ["--surface", "gemini", "--from", "markdown"]).text,
    fenced.trim(),
  );
});

scenario("an answer past the limit is refused, also when its markers make it so", (box) => {
  const swelling = `A${"[1]".repeat(100000)}\n\n[1] https://a.example/${"p".repeat(4000)}`;
  for (const text of ["word ".repeat(500000), swelling])
    refusesPaste(box, text, { rule: "limit", shows: "2 MB" });
});

scenario("with --prompt a file is one answer, whatever its name", (box) => {
  startRun(box);
  const flags = ["--dir", "run", "--prompt", "buy-1", "--surface", "gemini", "--at", "now"];
  box.accepts(["capture", ...flags, box.write("conversations-1.json", "Brindle is quick.")]);
  assert.equal(filed(box)[0].text, "Brindle is quick.");
  for (const whole of ['[{"mapping": {"author": 1}}]', zip({ "conversations.json": "[]" })])
    refusesPaste(box, whole, { shows: ["ChatGPT export", "chatgpt import"] });
});
