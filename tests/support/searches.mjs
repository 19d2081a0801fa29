// Runs whose captures are Google searches. A test states only what differs from a sound one.
import { WITH_PANEL } from "./sandbox.mjs";

export const REQUESTED = { country: "GB", language: "en", device: "desktop" };
export const UNKNOWN = { country: null, language: null, device: null };

/** A page of `depth` results. `hosts` gives those at some positions, with null for an opaque link. */
export function page(depth, hosts = {}) {
  const organic = Array.from({ length: depth }, (_, index) => {
    const position = index + 1;
    const host = position in hosts ? hosts[position] : `other${position}.example`;
    return { position, title: `Result ${position}`, url: host && `https://${host}/p`, host };
  });
  return { organic, coverage: { depth, pages: Math.ceil(depth / 10) || 1, partial: false } };
}

export const EMPTY = { ...page(0), outcome: "empty", reason: "Google found nothing." };
export const BROKEN = { outcome: "failed", reason: "HTTP 503" };
const PASTED = { outcome: "answered", text: "Try Brindle." };

const source = (id, cited) => {
  const host = `${id}.example`;
  return { id, url: `https://${host}/`, host, title: id, passage: null, cited };
};
const ANSWERED = {
  ...PASTED,
  sources: [source("s1", false), source("s2", true)],
  claims: [{ text: "Try Brindle.", sourceIds: ["s2"] }],
};

export const EVERY_OUTCOME = [
  { ...page(10, { 7: "www.brindle.example" }), ...ANSWERED },
  page(20),
  page(10, { 4: null }),
  EMPTY,
  BROKEN,
  PASTED,
];

function search(dir, number, changes) {
  return {
    id: `${dir}-${number}`,
    sessionId: `${dir}-session-${changes.sessionNumber ?? number}`,
    sessionNumber: number,
    sessionContext: "unknown",
    promptId: "buy-1",
    observedAt: `2024-03-04T09:${String(number).padStart(2, "0")}:00Z`,
    surface: "google_ai_overviews",
    model: "not_disclosed",
    collectionMethod: "public_interface",
    locationMethod: "unavailable",
    sample: false,
    source: { adapter: "serpapi", requestId: `request-${number}` },
    context: { requested: REQUESTED, confirmed: UNKNOWN },
    outcome: "no_overview",
    reason: null,
    text: null,
    searched: true,
    searchQueries: null,
    sources: [],
    claims: [],
    organic: null,
    coverage: null,
    evidenceRefs: ["evidence/reply.json"],
    limitations: [],
    provider: null,
    ...changes,
  };
}

export function runOf(box, dir, searches) {
  box.accepts(["init", "--dir", dir, ...WITH_PANEL]);
  const captures = searches.map((changes, index) => search(dir, index + 1, changes));
  box.write(`${dir}/captures.jsonl`, captures);
}

export const exported = (box, format, ...runs) =>
  box.readRecords(box.accepts(["export", "--format", format, ...runs]).out);
