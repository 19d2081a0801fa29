// A loopback judge in the three services' forms. `script` gives, for the message of a request, the
// model's text or object, or an act of service-server.mjs. By default the judge is honest.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";
import { reply } from "./service-server.mjs";

export const unnamed = (id) => ({
  id,
  mentioned: false,
  mentionQuote: "",
  recommended: false,
  recommendationQuote: "",
  tone: "none",
  toneQuote: "",
  reasons: [],
  claims: [],
});

export const offered = (id, quote, more) => ({
  ...unnamed(id),
  mentioned: true,
  mentionQuote: quote,
  recommended: true,
  recommendationQuote: quote,
  tone: "positive",
  toneQuote: quote,
  ...more,
});

const honest = ({ brands, answer }) => ({
  brands: brands.map(({ id, name }) => (answer.includes(name) ? offered(id, name) : unnamed(id))),
});

const SERVICES = {
  "/responses": {
    read: ({ instructions, input, store, text: { format } }) => {
      assert.deepEqual([store, format.type, format.strict], [false, "json_schema", true]);
      return [instructions, input, format.schema];
    },
    write: (text, refusal) => ({
      object: "response",
      status: "completed",
      output: [
        {
          type: "message",
          role: "assistant",
          content: [refusal ? { type: "refusal", refusal } : { type: "output_text", text }],
        },
      ],
      usage: { input_tokens: 100, output_tokens: 20 },
    }),
  },
  "/messages": {
    read: ({ system, messages: [user], max_tokens, output_config: { format } }, headers) => {
      assert.ok(max_tokens && headers["anthropic-version"] && format.type === "json_schema");
      return [system, user.content, format.schema];
    },
    write: (text, refusal) => ({
      type: "message",
      content: refusal ? [] : [{ type: "text", text }],
      stop_reason: refusal ? "refusal" : "end_turn",
      usage: { input_tokens: 100, output_tokens: 20 },
    }),
  },
  "/chat/completions": {
    read: ({ messages: [system, user], response_format: format }) => {
      assert.deepEqual([system.role, user.role, format.type], ["system", "user", "json_schema"]);
      return [system.content, user.content, format.json_schema.schema];
    },
    write: (content, refusal) => ({
      choices: [{ message: { role: "assistant", content, refusal }, finish_reason: "stop" }],
      usage: { prompt_tokens: 100, completion_tokens: 20 },
    }),
  },
};

export const refuse = ({ service }, response) =>
  reply(200, service.write(null, "I would rather not"))(null, response);

/** It does not keep the process alive. A request in the wrong form gets a 401, and so stops all. */
export async function startJudge() {
  const judge = { requests: [], script: () => undefined };
  const serve = async (incoming, response) => {
    const { url, headers } = incoming;
    const service = SERVICES[url.replace("/v1", "")];
    const body = await json(incoming);
    assert.equal(body.tools, undefined);
    const [instructions, message, schema] = service.read(body, headers);
    const request = { service, headers, body, instructions, schema, ...JSON.parse(message) };
    judge.requests.push(request);
    const act = (await judge.script(request)) ?? honest(request);
    if (typeof act === "function") return act(request, response);
    reply(200, service.write(typeof act === "string" ? act : JSON.stringify(act)))(null, response);
  };
  const server = http.createServer((incoming, response) =>
    serve(incoming, response).catch(({ message }) =>
      reply(401, { error: { message } })(null, response),
    ),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(judge, { url: `http://127.0.0.1:${server.address().port}/v1` });
}
