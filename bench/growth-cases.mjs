// Inputs that are large in one way each. A case makes its files for a size, and gives the command.
import fs from "node:fs";
import { GENERATED_PANEL, SUBJECTS } from "./generated-panel.mjs";
import { generateJournal } from "./generator.mjs";
import { GEOLOOP, runOrThrow, writeJournal } from "./measure.mjs";

/** @typedef {(size: number) => string[]} Prepare works in an empty current folder */

const [PROMPT] = GENERATED_PANEL.prompts;
const WITH_PANEL = ["--panel", "panel.json"];
const IN_RUN = ["--dir", "run"];
const AT = "2024-03-04T09:00:00Z";

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** @param {number} index */
const link = (index) => `https://site${index}.example/page`;
/** @param {number} index */
const sentence = (index) => `${SUBJECTS[0].name} costs £${index} a month.`;
/** @param {number} index */
const brand = (index) => {
  const name = `Zor${`${index}`.replace(/\d/g, (digit) => "abdeiklmou"[Number(digit)])}x`;
  return { ...SUBJECTS[0], id: name, name, domain: `${name.toLowerCase()}.example` };
};

/**
 * @param {string} name
 * @param {unknown} content
 */
function write(name, content) {
  fs.writeFileSync(name, typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

/**
 * Answers that are alike but for `change`. It also writes the usual panel.
 * @param {number} count
 * @param {(index: number) => object} change
 */
function journal(count, change, cycle = 0) {
  write("panel.json", GENERATED_PANEL);
  const model = [...generateJournal({ records: 200, cycle, answerLength: 20 })].find(
    (record) =>
      record.status === "valid" &&
      record.surface === "perplexity" &&
      !record.promptId.startsWith("brand"),
  );
  const records = times(count, (index) => ({
    ...model,
    ...Object.fromEntries(["id", "sampleId", "sessionId"].map((id) => [id, `${cycle}-${index}`])),
    promptId: PROMPT.id,
    promptText: PROMPT.text,
    language: PROMPT.language,
    market: PROMPT.market,
    subject: SUBJECTS[0],
    classification: { mentioned: true, recommended: true, citationUrls: [], identityCorrect: null },
    factChecks: null,
    ...change(index),
  }));
  writeJournal(`${cycle}.jsonl`, records);
  return `${cycle}.jsonl`;
}

/** @param {(size: number) => object} change */
const validating = (change) => (/** @type {number} */ size) => {
  const changes = change(size);
  return ["validate", ...WITH_PANEL, "--input", journal(20, () => changes)];
};

/** @param {(index: number) => object} change */
const reporting = (change) => (/** @type {number} */ size) => [
  ...["report", ...WITH_PANEL, "--out", "out"],
  ...["--input", journal(size, change)],
];

/** @param {(index: number) => object} change */
const comparing = (change) => (/** @type {number} */ size) => [
  ...["compare", ...WITH_PANEL, "--out", "out"],
  ...["--before", journal(size, change), "--after", journal(size, change, 1)],
];

/** @param {unknown} content */
function capturing(content, flags = ["--prompt", PROMPT.id, "--surface", "gemini", "--at", AT]) {
  runOrThrow([GEOLOOP, "init", ...IN_RUN, "--panel", write("panel.json", GENERATED_PANEL)]);
  return ["capture", ...IN_RUN, ...flags, write("answer", content)];
}

/** @param {unknown} reply */
const filingReply = (reply) => capturing(reply, ["--prompt", PROMPT.id, "--at", AT]);

/** @param {number} size */
function annotatedReply(size) {
  let text = "";
  const annotations = times(size, (index) => {
    const start_index = text.length;
    text += `${sentence(index)} `;
    return { type: "url_citation", url: link(index), start_index, end_index: text.length - 1 };
  });
  const output = [{ type: "message", content: [{ type: "output_text", text, annotations }] }];
  return {
    id: `resp_${"0".repeat(24)}`,
    object: "response",
    model: "gpt-1",
    status: "completed",
    output,
  };
}

/** @param {number} size */
const searchReply = (size) => ({
  search_metadata: { id: "1", status: "Success" },
  search_parameters: { engine: "google", q: PROMPT.text },
  organic_results: times(size, (index) => ({ position: index + 1, title: "A", link: link(index) })),
  ai_overview: {
    text_blocks: times(size, (index) => ({
      type: "paragraph",
      snippet: sentence(index),
      reference_indexes: [index],
    })),
    references: times(size, (index) => ({ index, link: link(index) })),
  },
});

/**
 * The question, asked and answered that many times.
 * @param {number} id
 * @param {number} turns
 */
function conversation(id, turns) {
  const nodes = times(2 * turns, (index) => ({
    parent: index ? `${index - 1}` : null,
    message: {
      id: `${id}-${index}`,
      author: { role: index % 2 ? "assistant" : "user" },
      create_time: Date.parse(AT) / 1000,
      content: { content_type: "text", parts: [index % 2 ? sentence(id) : PROMPT.text] },
    },
  }));
  return { id: `c${id}`, current_node: `${nodes.length - 1}`, mapping: { ...nodes } };
}

/** @param {object[]} conversations */
const filingExport = (conversations) =>
  capturing(conversations, ["--from", "chatgpt-export", "--since", "2024-01-01T00:00:00Z"]);

/**
 * A run with that many subjects, and five answers that name twenty of them.
 * @param {number} size
 */
function crowdedRun(size) {
  const filing = capturing(times(20, (index) => `1. ${brand(index).name} is good.\n`).join(""));
  write("run/subjects.json", times(size, brand));
  times(5, (index) => runOrThrow([GEOLOOP, ...filing, "--session", `${index + 1}`]));
  return IN_RUN;
}

/** @param {number} index */
const factCheck = (index) => ({
  id: `${index}`,
  claim: sentence(index),
  category: "price",
  verdict: "correct",
  referenceUrls: [link(index)],
  referenceVersion: "1",
  checkedAt: AT,
  evidenceRefs: ["plans.pdf"],
});

/** @param {number} size */
function citing(size) {
  const citationUrls = times(size, (index) => `https://${SUBJECTS[0].domain}/${index}`);
  return {
    sourceUrls: [...citationUrls].reverse(),
    classification: { mentioned: true, recommended: false, citationUrls, identityCorrect: null },
  };
}

/** @type {Record<string, [number, Prepare]>} each with its smaller size */
export const CASES = {
  "citations in a record": [2000, validating(citing)],
  "fact checks in a record": [
    1000,
    validating((size) => ({
      rawResponse: times(size, sentence).join(" "),
      factChecks: times(size, factCheck),
      reviewedAt: AT,
    })),
  ],
  "subjects in a report": [300, reporting((index) => ({ subject: brand(index) }))],
  "models in a report": [300, reporting((index) => ({ model: `m${index}` }))],
  "sources in a report": [2000, reporting((index) => ({ sourceUrls: [link(index)] }))],
  "subjects in a comparison": [300, comparing((index) => ({ subject: brand(index) }))],
  "models in a comparison": [300, comparing((index) => ({ model: `m${index}` }))],
  "subjects in a review sheet": [
    200,
    (size) => ["review", "export", "--out", "sheet.csv", ...crowdedRun(size)],
  ],
  "subjects in suggested figures": [
    200,
    (size) => ["report", "--basis", "suggested", ...crowdedRun(size)],
  ],
  "questions in a list": [
    2000,
    (size) => [
      ...["panel", "new", "--out", "new.json", "--brand", "Onvelle", "--domain", "o.example"],
      write("list.txt", times(size, (index) => `Quel café coûte ${index} € ?\n`).join("")),
    ],
  ],
  "links in a Markdown paste": [
    2000,
    (size) => capturing(times(size, (at) => `- ${sentence(at)} [a](${link(at)})\n`).join("")),
  ],
  "footnotes in a Markdown paste": [
    1000,
    (size) => {
      const notes = times(size, (index) => `[^${index + 1}]: ${link(index)}\n`);
      const lines = times(size, (index) => `${sentence(index)}[^${index + 1}]\n\n`);
      return capturing([...lines, ...notes].join(""));
    },
  ],
  "accents in a line": [30_000, (size) => capturing("café ".repeat(size))],
  "rows in an HTML paste": [
    2000,
    (size) => {
      const rows = times(size, (at) => `<tr><td>${sentence(at)}<td><a href="${link(at)}">a</a>`);
      return capturing(`<table>${rows.join("")}</table>`);
    },
  ],
  "citations in a model's reply": [2000, (size) => filingReply(annotatedReply(size))],
  "claims and results in a search": [2000, (size) => filingReply(searchReply(size))],
  "conversations in an export": [
    200,
    (size) => filingExport(times(size, (index) => conversation(index, 1))),
  ],
  "turns in a conversation": [1000, (size) => filingExport([conversation(1, size)])],
};
