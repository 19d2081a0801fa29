// The eight services as the loopback server plays them: what each accepts, and a small invented
// reply in its form. `check` throws on a request that the real service would refuse or cache.
import assert from "node:assert/strict";
import { PLANS_URL } from "./fixtures.mjs";

export const KEYS = {
  OPENAI_API_KEY: "test-openai-4kq8zv1m7c",
  ANTHROPIC_API_KEY: "test-anthropic-9tw2hb6r3d",
  PERPLEXITY_API_KEY: "test-perplexity-5nf0xj8s2g",
  XAI_API_KEY: "test-xai-7pc3ly4w9h",
  OPENROUTER_API_KEY: "test-openrouter-1dm6vk5b8t",
  SERPAPI_API_KEY: "test-serpapi/3gz7+qn2f6w",
  DATAFORSEO_LOGIN: "tester@agency.example",
  DATAFORSEO_PASSWORD: "test-dataforseo-8hs4rt0c5y",
};
export const BASIC = btoa(`${KEYS.DATAFORSEO_LOGIN}:${KEYS.DATAFORSEO_PASSWORD}`);

export const ANSWER = "Brindle is a good choice for small trades.";
export const MODEL = "house-1";

function only(object, ...allowed) {
  const strangers = Object.keys(object ?? {}).filter((name) => !allowed.includes(name));
  assert.deepEqual(strangers, [], "unknown members");
}

function posted(request, path, authorization) {
  assert.equal(`${request.method} ${request.path}`, `POST ${path}`);
  assert.equal(request.headers["content-type"], "application/json");
  assert.equal(request.headers.authorization, authorization);
  assert.deepEqual(request.query, {});
}

/** The question must stand alone: no system prompt, and no earlier turn. */
function askedAlone(input) {
  if (typeof input === "string") return input;
  assert.deepEqual(input, [{ role: "user", content: input[0].content }]);
  return input[0].content;
}

function searchTool({ tools }, type) {
  assert.equal(tools.length, 1);
  assert.match(tools[0].type, type);
  return tools[0];
}

function approximate(place) {
  if (!place) return;
  only(place, "type", "country", "city", "region", "timezone");
  assert.equal(place.type, "approximate");
  assert.match(place.country ?? "GB", /^[A-Z]{2}$/);
}

const linked = (link) => `${ANSWER} ([brindle.example](${link}))`;
const span = (link) => ({
  url: link,
  title: "Plans",
  start_index: ANSWER.length + 1,
  end_index: linked(link).length,
});

const response = ({ id, model }, search, content, usage) => ({
  id: `resp_${id}`,
  object: "response",
  status: "completed",
  error: null,
  model,
  output: [search, { type: "message", role: "assistant", content: [content] }],
  usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120, ...usage },
});

function searchedResponse(reply, usage) {
  const action = {
    type: "search",
    query: "invoicing",
    sources: [{ type: "url", url: reply.link }],
  };
  const annotations = [{ type: "url_citation", ...span(reply.link) }];
  const content = { type: "output_text", text: linked(reply.link), annotations };
  return response(reply, { type: "web_search_call", status: "completed", action }, content, usage);
}

const completion = ({ id, model }, message, usage) => ({
  id: `gen-${id}`,
  object: "chat.completion",
  model,
  choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", ...message } }],
  usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120, ...usage },
});

const failure = (status, error, more) => ({ status, body: { error, ...more } });

const openai = {
  base: "/v1",
  check(request) {
    const { body } = request;
    posted(request, "/responses", `Bearer ${KEYS.OPENAI_API_KEY}`);
    only(body, "model", "input", "store", "tools", "include", "tool_choice", "max_output_tokens");
    assert.ok(body.model);
    assert.equal(body.store, false);
    assert.deepEqual(body.include, ["web_search_call.action.sources"]);
    approximate(searchTool(body, /^web_search$/).user_location);
    return askedAlone(body.input);
  },
  answer: (reply) => searchedResponse(reply),
  badKey: failure(401, {
    message: "Wrong key",
    type: "invalid_request_error",
    code: "invalid_api_key",
  }),
  noCredit: failure(429, {
    message: "No quota",
    type: "insufficient_quota",
    code: "insufficient_quota",
  }),
  errorIn200: {
    object: "response",
    status: "failed",
    output: [],
    error: { code: "server_error", message: "Broke" },
  },
};

const anthropicError = (status, type, message) =>
  failure(status, { type, message }, { type: "error" });
const anthropic = {
  base: "/v1",
  check(request) {
    const { body, headers } = request;
    posted(request, "/messages", undefined);
    assert.equal(headers["x-api-key"], KEYS.ANTHROPIC_API_KEY);
    assert.equal(headers["anthropic-version"], "2023-06-01");
    only(body, "model", "max_tokens", "messages", "tools");
    assert.ok(body.model && body.max_tokens > 0);
    const tool = searchTool(body, /^web_search_\d{8}$/);
    assert.ok(tool.name === "web_search" && tool.max_uses > 0);
    approximate(tool.user_location);
    for (const { role } of body.messages.slice(1)) assert.equal(role, "assistant");
    return askedAlone(body.messages.slice(0, 1));
  },
  answer({ id, model, link, paused }) {
    const page = { url: link, title: "Plans" };
    const citations = [{ type: "web_search_result_location", ...page, cited_text: "From £9" }];
    const use = {
      type: "server_tool_use",
      id: `use_${id}`,
      name: "web_search",
      input: { query: "invoicing" },
    };
    const found = {
      type: "web_search_tool_result",
      tool_use_id: use.id,
      content: [{ type: "web_search_result", ...page }],
    };
    return {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model,
      content: paused ? [use] : [use, found, { type: "text", text: ANSWER, citations }],
      stop_reason: paused ? "pause_turn" : "end_turn",
      usage: { input_tokens: 100, output_tokens: 20, server_tool_use: { web_search_requests: 1 } },
    };
  },
  badKey: anthropicError(401, "authentication_error", "Wrong key"),
  noCredit: anthropicError(400, "invalid_request_error", "Your credit balance is too low"),
  errorIn200: anthropicError(200, "api_error", "Broke").body,
};

const perplexity = {
  base: "/v1",
  check(request) {
    const { body } = request;
    posted(request, "/agent", `Bearer ${KEYS.PERPLEXITY_API_KEY}`);
    only(
      body,
      "preset",
      "model",
      "input",
      "tools",
      "instructions",
      "language_preference",
      "store",
      "max_output_tokens",
    );
    assert.ok(body.preset || body.model.includes("/"));
    if (body.model?.startsWith("anthropic/")) assert.ok(body.max_output_tokens > 0);
    only(searchTool(body, /^web_search$/).user_location, "country", "region", "city");
    return askedAlone(body.input);
  },
  answer(reply) {
    const results = [{ id: 1, url: reply.link, title: "Plans", snippet: "From £9" }];
    const content = { type: "output_text", text: `${ANSWER}[1]`, annotations: [] };
    const search = { type: "search_results", queries: ["invoicing"], results };
    return response(reply, search, content, { cost: { currency: "USD", total_cost: 0.005 } });
  },
  badKey: failure(401, { message: "Wrong key", type: "invalid_api_key", code: 401 }),
  noCredit: failure(401, { message: "No quota", type: "insufficient_quota", code: 401 }),
  errorIn200: openai.errorIn200,
};

const xai = {
  base: "/v1",
  check(request) {
    const { body } = request;
    posted(request, "/responses", `Bearer ${KEYS.XAI_API_KEY}`);
    only(body, "model", "input", "store", "tools", "max_output_tokens");
    assert.ok(body.model);
    assert.equal(body.store, false);
    only(searchTool(body, /^web_search$/), "type");
    return askedAlone(body.input);
  },
  answer: (reply) =>
    searchedResponse(reply, {
      num_sources_used: 0,
      server_side_tool_usage_details: { web_search_calls: 1 },
    }),
  badKey: failure(400, "Incorrect API key provided", { code: "invalid-argument" }),
  noCredit: failure(429, "Your team has used all available credits", { code: "exhausted" }),
  errorIn200: openai.errorIn200,
};

const openrouter = {
  base: "/api/v1",
  check(request) {
    const { body } = request;
    posted(request, "/chat/completions", `Bearer ${KEYS.OPENROUTER_API_KEY}`);
    only(body, "model", "messages", "tools", "stream");
    assert.ok(body.model && !body.stream);
    approximate(searchTool(body, /^openrouter:web_search$/).parameters?.user_location);
    return askedAlone(body.messages);
  },
  answer(reply) {
    const annotations = [{ type: "url_citation", url_citation: span(reply.link) }];
    const usage = { cost: 0.01, server_tool_use_details: { web_search_requests: 1 } };
    return {
      ...completion(reply, { content: linked(reply.link), annotations }, usage),
      provider: "House",
    };
  },
  badKey: failure(401, { code: 401, message: "Wrong key" }),
  noCredit: failure(402, { code: 402, message: "Insufficient credits" }),
  errorIn200: { error: { code: 502, message: "Broke" } },
};

const chat = {
  base: "/v1",
  check(request) {
    const { body, headers } = request;
    posted(request, "/chat/completions", headers.authorization);
    only(body, "model", "messages", "stream", "max_tokens");
    assert.equal(body.stream, false);
    return askedAlone(body.messages);
  },
  answer: (reply) => completion(reply, { content: ANSWER }),
  badKey: failure(401, { code: 401, message: "Wrong key", type: "authentication_error" }),
  noCredit: openai.noCredit,
  errorIn200: { error: { code: 500, message: "Broke", type: "server_error" } },
};

const serpapi = {
  base: "",
  check({ method, path, query, headers }) {
    assert.match(`${method} ${path}`, /^GET \/search(\.json)?$/);
    assert.equal(query.api_key, KEYS.SERPAPI_API_KEY);
    assert.equal(headers.authorization, undefined);
    if (query.engine === "google_ai_overview") {
      only(query, "engine", "page_token", "api_key", "no_cache");
      return Buffer.from(query.page_token, "base64url").toString();
    }
    only(
      query,
      "engine",
      "q",
      "gl",
      "hl",
      "location",
      "device",
      "start",
      "nfpr",
      "no_cache",
      "api_key",
    );
    assert.match(query.engine, /^(google|google_ai_mode|bing_copilot)$/);
    assert.equal(query.no_cache, "true");
    assert.match(query.gl ?? "uk", /^[a-z]{2}$/);
    assert.match(query.hl ?? "en", /^([a-z]{2,3}|zh-cn|zh-tw|pt-br|pt-pt|es-419|sr-me)$/);
    assert.notEqual(query.start, "0");
    return query.q;
  },
  answer({ id, link, deferred }, { query, question }) {
    const blocks = {
      text_blocks: [{ type: "paragraph", snippet: ANSWER, reference_indexes: [0] }],
      references: [{ index: 0, title: "Plans", link, source: "Brindle" }],
    };
    const search = {
      search_metadata: { id, status: "Success", created_at: "2024-03-04 09:00:00 UTC" },
      search_parameters: { ...query, api_key: undefined, no_cache: undefined },
    };
    if (query.engine === "google_ai_overview") return { ...search, ai_overview: blocks };
    if (query.engine !== "google") return { ...search, ...blocks };
    return {
      ...search,
      search_information: {
        query_displayed: question,
        organic_results_state: "Results for exact spelling",
      },
      ai_overview: deferred ? { page_token: Buffer.from(question).toString("base64url") } : blocks,
      organic_results: [{ position: 1, title: "Plans", link: `${link}/${query.start ?? 0}` }],
      serpapi_pagination: { next: `${link}/next` },
    };
  },
  badKey: failure(401, "Invalid API key."),
  noCredit: failure(429, "Your account has run out of searches."),
  errorIn200: { search_metadata: { status: "Error" }, error: "Broke" },
};

const envelope = (status_code, status_message, tasks = null) => ({
  version: "0.1",
  status_code,
  status_message,
  cost: tasks?.[0].cost ?? 0,
  tasks_error: 0,
  tasks,
});
const dataforseo = {
  base: "/v3",
  check(request) {
    const { body, path } = request;
    assert.match(
      path,
      /^\/(serp\/google\/(organic|ai_mode)|ai_optimization\/(chat_gpt|gemini)\/llm_scraper)\/live\/advanced$/,
    );
    posted(request, path, `Basic ${BASIC}`);
    assert.equal(body.length, 1);
    const [task] = body;
    const own = path.includes("organic")
      ? ["device", "depth", "load_async_ai_overview"]
      : path.includes("ai_mode")
        ? ["device"]
        : ["force_web_search"];
    only(task, "keyword", "location_code", "location_name", "language_code", "tag", ...own);
    assert.ok((task.location_code || task.location_name) && task.language_code);
    if (path.includes("organic")) assert.equal(task.load_async_ai_overview, true);
    return decodeURIComponent(task.keyword.replaceAll("+", " "));
  },
  answer({ id, model, link }, { path, body: [data], question }) {
    const [, , se, type] = path.split("/");
    const source = { title: "Plans", url: link, domain: new URL(link).hostname };
    const element = {
      type: "ai_overview_element",
      text: ANSWER,
      markdown: ANSWER,
      references: [source],
    };
    const overview = {
      type: "ai_overview",
      markdown: `${ANSWER}[[1]](${link})`,
      items: [element],
      references: [source],
    };
    const organic = { type: "organic", rank_group: 1, rank_absolute: 2, page: 1, ...source };
    const sources = [{ type: `${se}_source`, source_name: "Brindle", ...source }];
    const found =
      se === "google"
        ? { type, pages_count: 1, items: type === "organic" ? [overview, organic] : [overview] }
        : {
            model,
            markdown: ANSWER,
            sources,
            items: [{ type: `${se}_text`, markdown: ANSWER, sources }],
          };
    const result = [{ keyword: question, datetime: "2024-03-04 09:00:00 +00:00", ...found }];
    const task = {
      id,
      status_code: 20000,
      status_message: "Ok.",
      cost: 0.004,
      path: `v3${path}`.split("/"),
      data: { ...data, se, se_type: type },
      result,
    };
    return envelope(20000, "Ok.", [task]);
  },
  badKey: { status: 401, body: envelope(40100, "Wrong login") },
  noCredit: { status: 200, body: envelope(40200, "Payment required") },
  errorIn200: envelope(20000, "Ok.", [
    { status_code: 40101, status_message: "Broke", cost: 0.004, result: null },
  ]),
};

export const SERVICES = {
  openai,
  anthropic,
  perplexity,
  xai,
  openrouter,
  chat,
  serpapi,
  dataforseo,
};

/** What an answer is made of, unless a test says otherwise. */
export const USUAL = { model: MODEL, link: PLANS_URL };
