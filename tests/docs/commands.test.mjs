// Every command in an `sh` block of the manual, page by page and in order.
import assert from "node:assert/strict";
import fs from "node:fs";
import { startWebhook } from "../support/channels.mjs";
import { PNG } from "../support/cycle.mjs";
import { observation, PANEL } from "../support/fixtures.mjs";
import { commandsOf, PAGES, Reader, readPage } from "../support/manual.mjs";
import { message, response } from "../support/model-replies.mjs";
import { readTable } from "../support/runs.mjs";
import { scenario } from "../support/sandbox.mjs";
import { serpReply } from "../support/saved-replies.mjs";
import { startServiceServer } from "../support/service-server.mjs";
import { KEYS, SERVICES, USUAL } from "../support/services.mjs";
import { ACQUISITION, ga4, PLAUSIBLE } from "../support/traffic-exports.mjs";
import { zip } from "../support/zip.mjs";

/** tests/scripts/ runs these, but for the step that needs root. */
const SETTING_UP = /^(\.\/(run|test)\.sh|scripts\/make-\w+\.sh|sudo apt install|cmake --install) ?/;

const HOOK = await startWebhook();
const QUESTIONS = ["Which invoicing tool suits a freelancer?", "Which app chases late payers?"];
const ANSWER = "I recommend Quillfern ([Quillfern](https://quillfern.example/pricing)).";
const QUILLFERN = {
  id: "quillfern",
  name: "Quillfern",
  kind: "company",
  domain: "quillfern.example",
};

const ANSWERING = [
  "geoloop capture --prompt q1 --surface perplexity --at now --context fresh_logged_out answer.md",
];
const REVIEWING = [
  "geoloop review export --out again.csv",
  "geoloop review import again.csv --reviewer Someone",
];
const SEPTEMBER = [
  "geoloop panel new questions.csv --brand Quillfern --domain quillfern.example --market GB --out first.json",
  "geoloop init --dir september --panel first.json",
  "cd september",
];
const MEASURED = [...SEPTEMBER, ...ANSWERING, ...REVIEWING];
const OCTOBER = [
  ...MEASURED,
  "geoloop init --dir ../october --from .",
  "cd ../october",
  ...ANSWERING,
  ...REVIEWING,
];

/** Where each page takes its reader to be. */
const STARTS = {
  "docs/reference/claims.md": MEASURED,
  "docs/reference/collection.md": SEPTEMBER,
  "docs/reference/clients.md": [...SEPTEMBER, "cd .."],
  "docs/reference/digests.md": [
    ...MEASURED,
    "cd ..",
    "geoloop client adopt september --dir clients/quillfern",
  ],
  "docs/reference/judge.md": MEASURED,
  "docs/reference/actions.md": MEASURED,
  "docs/reference/panels.md": [...SEPTEMBER, "cd .."],
  "docs/reference/capture.md": SEPTEMBER,
  "docs/reference/positions.md": [
    ...OCTOBER,
    "geoloop capture --prompt q1 search.json",
    "ln -s ../september ../october .",
  ],
  "docs/reference/promises.md": [...MEASURED, "cd .."],
  "docs/reference/reports.md": OCTOBER,
  "docs/reference/services.md": SEPTEMBER,
  "docs/reference/statistics.md": [...SEPTEMBER, ...ANSWERING],
  "docs/reference/review.md": [
    ...SEPTEMBER,
    "geoloop subject add Ledgerlark --domain ledgerlark.example",
    ...ANSWERING,
  ],
  "docs/reference/traffic.md": SEPTEMBER,
  "docs/reference/tracking.md": [
    ...SEPTEMBER,
    "cd ..",
    "geoloop client adopt september --dir clients/quillfern",
  ],
  "docs/reference/warehouse.md": MEASURED,
};

function exportOfOneChat() {
  const turn = (role, text, parent) => ({
    parent,
    message: {
      id: role,
      author: { role },
      create_time: Date.now() / 1000,
      content: { content_type: "text", parts: [text] },
    },
  });
  const mapping = {
    asked: turn("user", QUESTIONS[0], null),
    said: turn("assistant", ANSWER, "asked"),
  };
  return zip({
    "conversations.json": JSON.stringify([{ id: "chat", mapping, current_node: "said" }]),
  });
}

/** The files that the pages take their reader to have. Each is made when a command names it. */
const FILES = {
  "questions.csv": () => `question\n${QUESTIONS.join("\n")}\n`,
  "answer.md": () => ANSWER,
  "reponse.md": () => ANSWER,
  "webhook.txt": () => HOOK.url,
  "password.txt": () => "an invented password",
  "notes.md": () => "A quiet month.",
  "logo.svg": () => '<svg xmlns="http://www.w3.org/2000/svg"/>',
  "shot.png": () => PNG,
  "results.png": () => PNG,
  "ecran.png": () => PNG,
  "export.zip": exportOfOneChat,
  "reply.json": () => response([message(ANSWER)]),
  "error.json": () => ({ error: { message: "Slow down" } }),
  "search.json": () =>
    SERVICES.serpapi.answer(
      { id: "s1", ...USUAL },
      { question: QUESTIONS[0], query: { engine: "google", q: QUESTIONS[0] } },
    ),
  "replies.jsonl": () => [serpReply("s2", QUESTIONS[0], { gl: undefined })],
  "answers.jsonl": () => [{ id: "a1", text: ANSWER }],
  "Traffic_acquisition.csv": () => ga4(ACQUISITION),
  "sources.csv": () => PLAUSIBLE["sources.csv"],
  "subjects.json": () => JSON.stringify([QUILLFERN]),
};

function fillDraft(box, { cwd }) {
  const { panelVersion, promptId, promptText, language, market } = box.readJson(
    `${cwd}/answer.json`,
  );
  box.write(`${cwd}/answer.json`, {
    ...observation(1),
    panelVersion,
    promptId,
    promptText,
    language,
    market,
    subject: QUILLFERN,
  });
}

/** Puts in what the reader would, and points every engine at the test's own server. */
function personalise(line, reader, server) {
  const adapter = /engine add (?:.* --adapter )?(\w+)/.exec(line)?.[1];
  return (
    adapter ? `${line.replace(/ --base-url \S+/, "")} --base-url ${server.baseUrl(adapter)}` : line
  )
    .replace(/MODEL(_ID)?/, USUAL.model)
    .replace("your-key", KEYS.OPENAI_API_KEY)
    .replace("IMPORT_ID", () => /as import (\w+)/.exec(reader.seen)[1])
    .replace("CAPTURE_ID", () => /\bc-\w{12}\b/.exec(reader.seen)[0])
    .replace(
      "DIGEST",
      () => /\b[0-9a-f]{64}\b/.exec(reader.seen.split("acme-september").slice(1).join())[0],
    );
}

async function follow(box, lines) {
  const reader = new Reader(box);
  const server = await startServiceServer({
    ...PANEL,
    prompts: QUESTIONS.map((text) => ({ text })),
  });
  box.write("geoloop.env", `OPENAI_API_KEY=${KEYS.OPENAI_API_KEY}\n`);
  const steps = lines.flatMap((line) =>
    /^# (Capture|Collecter)/.test(line) ? [...ANSWERING, ...REVIEWING] : line,
  );
  try {
    for (const line of steps.filter((each) => !SETTING_UP.test(each))) {
      for (const word of line.split(" ").filter((each) => each in FILES))
        if (!fs.existsSync(`${reader.cwd}/${word}`))
          box.write(`${reader.cwd}/${word}`, FILES[word]());
      if (line === "# Fill it in.") fillDraft(box, reader);
      await reader.type(personalise(line, reader, server));
    }
  } finally {
    server.close();
  }
  assert.deepEqual(server.complaints, []);
}

for (const page of PAGES.filter((name) => commandsOf(readPage(name)).length))
  scenario(`the commands of ${page} work`, (box) =>
    follow(box, [...(STARTS[page] ?? []), ...commandsOf(readPage(page))]),
  );

scenario("the SQL on the CSV export gives the report's rates", async (box) => {
  const { dir } = box.accepts(["demo"]);
  box.accepts(["export", "--format", "csv", "--out", "tables", `${dir}/april`]);
  const query = /```sql\n([^`]+)/.exec(readPage("docs/reference/warehouse.md"))[1];
  const loading = [
    ".import --csv tables/observations.csv observations",
    "UPDATE observations SET mention = nullif(mention, '')",
  ];
  const rows = JSON.parse(box.spawn("sqlite3", ["-json", ":memory:", ...loading, query]).stdout);
  const rates = readTable(box, "tables/rates.csv").filter(
    ({ level, metric }) => level === "summary" && metric === "mention",
  );
  assert.deepEqual(
    rows
      .map((row) => [row.subjectId, row.control, row.surface, row.mentioned, row.answers].join())
      .sort(),
    rates.map((row) => [row.subjectId, row.control, row.surface, row.count, row.of].join()).sort(),
  );
});
