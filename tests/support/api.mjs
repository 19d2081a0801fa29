// Calls to the HTTP API of a Workbench or a Team, which send no cookie and no origin.
import assert from "node:assert/strict";
import { compileSchema } from "../../bench/schema-checker.mjs";

/** Gives a function that posts `input` to a name, or with no input gets it. */
export function apiOf(server, token) {
  return async (name, input, headers = {}) => {
    const isSent = typeof input === "string" || input === undefined;
    const response = await server.request(`/api/v1/${name}`, {
      body: isSent ? input : JSON.stringify(input),
      headers: {
        ...{ cookie: null, origin: null, "content-type": "application/json" },
        ...{ authorization: token ? `Bearer ${token}` : null, ...headers },
      },
    });
    const isJson = response.headers["content-type"] === "application/json";
    return { ...response, json: isJson ? JSON.parse(response.text) : undefined };
  };
}

/** Holds a result to what the OpenAPI document says of it. */
export function assertDescribed({ paths, components }, name, result) {
  const { schema } = paths[`/api/v1/${name}`].post.responses[200].content["application/json"];
  const whole = JSON.stringify({ ...schema, $defs: components.schemas });
  const fits = compileSchema(JSON.parse(whole.replaceAll("#/components/schemas/", "#/$defs/")));
  assert.ok(fits(result), `${name}: ${JSON.stringify(fits.errors)}`);
}
