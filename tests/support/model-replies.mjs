// Invented replies of the model APIs, and the step that files one.
import { IN_RUN, MARCH } from "./cycle.mjs";
import { WITH_PANEL } from "./sandbox.mjs";

export const PLANS = "https://brindle.example/plans";
export const FORUM = "https://www.tradetalk.example/invoicing";
export const PRICES = "https://kestwick.example/prices";
export const CREATED = Date.parse(MARCH) / 1000;

let serial = 0;
const newId = (prefix) => prefix + String(++serial).padStart(24, "0");

export const message = (text, annotations = [], more = {}) => ({
  type: "message",
  content: [{ type: "output_text", text, annotations }],
  ...more,
});

export const response = (output, more = {}) => ({
  id: newId("resp_"),
  object: "response",
  created_at: CREATED,
  model: "gpt-test",
  status: "completed",
  error: null,
  output,
  ...more,
});

export const completion = (said, more = {}, finish = "stop") => ({
  id: newId("chatcmpl-"),
  object: "chat.completion",
  created: CREATED,
  model: "local-test",
  choices: [{ message: { role: "assistant", ...said }, finish_reason: finish }],
  ...more,
});

export const blocks = (content, more = {}) => ({
  id: newId("msg_"),
  type: "message",
  model: "claude-test",
  stop_reason: "end_turn",
  content,
  ...more,
});

/** An annotation over `part` of `text`, counted in code points unless `count` says otherwise. */
export function over(text, part, url, count = (piece) => [...piece].length) {
  const start = count(text.slice(0, text.indexOf(part)));
  return { type: "url_citation", url, start_index: start, end_index: start + count(part) };
}

/** The command line that files a reply. */
export function filing(box, reply, ...flags) {
  if (!box.has("run")) box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  return ["capture", ...IN_RUN, "--prompt", "buy-1", ...flags, box.write("reply.json", reply)];
}

/** Files a reply, and gives its capture. */
export function file(box, reply, ...flags) {
  box.accepts(filing(box, reply, ...flags));
  return box.readRecords("run/captures.jsonl").at(-1);
}

export const fileAs = (box, from, reply, ...flags) =>
  file(box, reply, "--from", from, "--at", MARCH, ...flags);

export const citedHosts = ({ sources }) =>
  sources.filter(({ cited }) => cited).map(({ host }) => host);
