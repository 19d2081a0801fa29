// Reads the workbench's Answers page without a browser.
import assert from "node:assert/strict";

export const ANSWERS = "/run/run/answers";

export async function listAt(workbench, address) {
  const { status, text } = await workbench.request(address);
  assert.equal(status, 200, text);
  const ids = [...text.matchAll(/href="[^"]*\/answer\/([^"]*)"/g)];
  return {
    text,
    count: /id="count">([^<]*)/.exec(text)?.[1],
    ids: ids.map(([, id]) => decodeURIComponent(id)),
    marks: [...text.matchAll(/<mark>([^<]*)/g)].map(([, marked]) => marked),
  };
}

export const list = (workbench, filters = {}) =>
  listAt(workbench, `${ANSWERS}?${new URLSearchParams(filters)}`);

/** The ids of the answers that a search finds. */
export const search = async (workbench, q) => (await list(workbench, { q })).ids;
