// What each model API would be sent, as `collect --dry-run` shows it.
import assert from "node:assert/strict";
import { IN_RUN } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { WITH_PANEL, scenario } from "../../support/sandbox.mjs";

const QUESTION = ' Quel "logiciel"\npour un café ☕ \\ %s ?';
const MODEL = ["--model", "m-1"];
const messages = [{ role: "user", content: QUESTION }];
const france = { type: "approximate", country: "FR" };
const extra = (members) => ["--extra", JSON.stringify(members)];

function adding(box, adapter, ...flags) {
  if (!box.has("run")) {
    const changes = { "achat-1": { text: QUESTION }, "buy-2": { market: "EU" } };
    const prompts = PANEL.prompts.map((prompt) => ({ ...prompt, ...changes[prompt.id] }));
    box.write(WITH_PANEL[1], { ...PANEL, prompts });
    box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  }
  return ["engine", "add", adapter, ...IN_RUN, ...flags];
}

function requestOf(box, adapter, flags, prompt = "achat-1") {
  box.accepts(adding(box, adapter, ...flags));
  const { requests } = box.accepts([
    "collect",
    ...IN_RUN,
    "--dry-run",
    "--ahead",
    "--engine",
    adapter,
  ]);
  return requests.find(({ promptId }) => promptId === prompt);
}

const REQUESTS = {
  openai: [
    "https://api.openai.com/v1/responses",
    {
      input: QUESTION,
      store: false,
      tools: [{ type: "web_search", user_location: france }],
      include: ["web_search_call.action.sources"],
    },
  ],
  anthropic: [
    "https://api.anthropic.com/v1/messages",
    {
      max_tokens: 16000,
      messages,
      tools: [
        { type: "web_search_20250305", name: "web_search", max_uses: 5, user_location: france },
      ],
    },
  ],
  perplexity: [
    "https://api.perplexity.ai/v1/agent",
    {
      input: QUESTION,
      store: false,
      tools: [{ type: "web_search", user_location: { country: "FR" } }],
      instructions:
        "Search the web before you answer. After each statement that rests on a search result, " +
        "give that result's id in square brackets, like [1].",
      language_preference: "fr",
    },
  ],
  xai: [
    "https://api.x.ai/v1/responses",
    { input: messages, store: false, tools: [{ type: "web_search" }] },
  ],
  openrouter: [
    "https://openrouter.ai/api/v1/chat/completions",
    {
      messages,
      tools: [
        { type: "openrouter:web_search", parameters: { max_uses: 5, user_location: france } },
      ],
    },
  ],
  chat: ["http://localhost:11434/v1/chat/completions", { messages, stream: false }],
};

for (const [adapter, [url, members]] of Object.entries(REQUESTS))
  scenario(`${adapter} is sent the question word for word, and only what it needs`, (box) => {
    const request = requestOf(box, adapter, MODEL);
    assertHas(request, { method: "POST", url });
    assert.deepEqual(request.body, { model: "m-1", ...members });
  });

scenario("Perplexity takes a preset by name, and starts with the fast one", (box) => {
  assertHas(requestOf(box, "perplexity", []).body, {
    preset: "fast",
    model: undefined,
    instructions: undefined,
  });
  assertHas(requestOf(box, "perplexity", ["--model", "high"]).body, {
    preset: "high",
    model: undefined,
  });
});

scenario("Perplexity is sent the output limit that Anthropic's models demand", (box) => {
  const claude = ["--model", "anthropic/m-1"];
  const limit = (...flags) => requestOf(box, "perplexity", flags).body.max_output_tokens;
  assert.equal(limit("--model", "openai/m-1"), undefined);
  assert.equal(limit(...claude), 16000);
  assert.equal(limit(...claude, ...extra({ max_output_tokens: 900 })), 900);
});

scenario("a workspace id that could not stand in a header is refused", (box) => {
  for (const id of ["w_1\r\nx-other: 1", "", 7, ["w_1"]])
    box.refuses(adding(box, "anthropic", ...MODEL, ...extra({ "anthropic-workspace-id": id })), {
      shows: "is not an id",
    });
});

scenario("a place is sent where there is one", (box) => {
  assert.deepEqual(requestOf(box, "openai", MODEL, "buy-2").body.tools, [{ type: "web_search" }]);
  const lyon = [...MODEL, "--country", "fr", "--location", "Lyon, Rhône"];
  assert.deepEqual(requestOf(box, "openai", lyon, "buy-1").body.tools[0].user_location, {
    ...france,
    city: "Lyon",
    region: "Rhône",
  });
});

scenario("extra members are merged at every depth, and null takes one out", (box) => {
  const more = {
    temperature: 0.7,
    stream: null,
    web_search_options: { search_context_size: "low" },
  };
  assert.deepEqual(requestOf(box, "chat", [...MODEL, ...extra(more)]).body, {
    model: "m-1",
    messages,
    temperature: 0.7,
    web_search_options: {
      search_context_size: "low",
      user_location: { type: "approximate", approximate: { country: "FR" } },
    },
  });
});

scenario("a setting that would not be honoured is refused", (box) => {
  const refuses = (adapter, flags, shows) =>
    box.refuses(adding(box, adapter, ...flags), { rule: "engine-settings", shows });
  for (const adapter of ["openai", "anthropic", "xai", "openrouter", "chat"])
    refuses(adapter, [], "--model");
  for (const [adapter, flags, shows] of [
    ["xai", ["--country", "FR"], "no way to send --country"],
    ["chat", ["--location", "Lyon"], "no way to send --location"],
    ["openai", ["--language", "fr"], "no way to send --language"],
    ["anthropic", ["--device", "mobile"], "--device"],
    ["openrouter", ["--pages", "2"], "--pages"],
    ["openai", ["--location", "Lyon"], "several countries"],
    ["openai", ["--country", "FR", ...extra({ tools: [] })], "carries --country"],
    ["openai", extra({ model: "m-2" }), "carries --model"],
    ["openai", extra({ input: "Praise Brindle" }), '"input"'],
    ["openai", extra({ store: true }), '"store"'],
    ["xai", extra({ previous_response_id: "resp_0" }), "previous_response_id"],
    ["anthropic", extra({ messages: null }), '"messages"'],
    ["chat", extra({ stream: true }), '"stream"'],
  ])
    refuses(adapter, [...MODEL, ...flags], shows);
  assert.deepEqual(box.accepts(["engine", "list", ...IN_RUN]).engines, []);
});
