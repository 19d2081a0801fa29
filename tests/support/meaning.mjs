// What a state of a folder (disk.mjs) means, read from the manual's account of the markers and not
// by geoloop. What differs from one run of a command to the next is blanked.
import { createHash } from "node:crypto";
import path from "node:path";

const LITTER = /(^|\/)(\.geoloop-tmp-|index\.sqlite|(summary-\w+|lists)\.cache)|\.tmp(-\w{6})?$/;
const HASH = /evidence\/([0-9a-f]{64})/;
export const MARKER = /\.pending$|(amendments|panel)\.unapplied$|(^|\/)\.geoloop-whole-/;

export const recordsOf = (text = "") =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** An import's cycles count while they are still in the folder by which they arrived. */
const ARRIVAL = /importing-[-0-9a-f]{36}\//;

function undoAppend(files, marker, state) {
  const log = marker.replace(/\.pending$/, "");
  const [, length, witness] = /^geoloop-pending\/[12] (\d+)(?: (.+))?\n/.exec(files[marker]) ?? [];
  if (witness && state.has(path.join(path.dirname(marker), witness))) return;
  if (length && log in files) files[log] = files[log].slice(0, Number(length));
}

/** Each line of an action gets what the amendment changed, where it has reached that member. */
function amended(record, amendment) {
  if (amendment.journal !== "actions") return amendment.new;
  const changes = ([name, value]) =>
    record[name]?.length && JSON.stringify(value) !== JSON.stringify(amendment.old[name]);
  return { ...record, ...Object.fromEntries(Object.entries(amendment.new).filter(changes)) };
}

function finishCorrection(files, marker) {
  const inRun = (name) => marker.replace(/amendments\.unapplied$/, name);
  const [, length, subjects] = /^(\d*)\n?(.*)$/s.exec(files[marker]);
  const lines = (files[inRun("amendments.jsonl")] ?? "").slice(Number(length));
  for (const amendment of recordsOf(lines)) {
    const journal = inRun(`${amendment.journal}.jsonl`);
    files[journal] = recordsOf(files[journal])
      .map((record) => (record.id === amendment.recordId ? amended(record, amendment) : record))
      .map((record) => (record ? `${JSON.stringify(record)}\n` : ""))
      .join("");
    if (amendment.journal === "actions")
      files[inRun("run.json")] = files[inRun("run.json")].replace("geoloop-run/1", "geoloop-run/2");
  }
  if (lines && subjects) files[inRun("subjects.json")] = subjects;
}

/** A revised panel counts once run.json pins it. */
function settlePanel(files, marker) {
  const inRun = (name) => path.join(path.dirname(marker), name);
  const digest = createHash("sha256").update(files[marker], "latin1").digest("hex");
  if (files[inRun("run.json")].includes(digest)) files[inRun("panel.json")] = files[marker];
}

function settleClient(files, name) {
  const client = JSON.parse(files[name].replace(new RegExp(ARRIVAL, "g"), ""));
  const isThere = ({ dir }) => path.join(path.dirname(name), dir, "run.json") in files;
  const runs = client.runs.filter((run) => !run.pending || isThere(run));
  files[name] = JSON.stringify({ ...client, runs: runs.map(({ id, dir }) => ({ id, dir })) });
}

/** A link counts only once the client that it leads to is there. */
function settleLink(files, name) {
  if (!(path.join(path.dirname(name), files[name].trim(), "client.json") in files))
    delete files[name];
}

/** Only an observation's last tone counts, and only once the observation is there. */
function settleTones(files, name) {
  const observations = files[path.join(path.dirname(name), "observations.jsonl")] ?? "";
  const idOf = (line) => /"observationId":(".*?")/.exec(line)?.[1];
  const last = new Map(files[name].split(/(?<=\n)/).map((line) => [idOf(line), line]));
  const counted = [...last].filter(([id]) => !id || observations.includes(`{"id":${id}`));
  files[name] = counted.map(([, line]) => line).join("");
}

/** The text of each file once every marker is obeyed. An empty journal is as good as none. */
export function settle(state) {
  const entries = [...state].filter(([name, bytes]) => bytes && !LITTER.test(name));
  const files = Object.fromEntries(
    entries.map(([name, bytes]) => [
      name.replace(/\.geoloop-whole-[^/]*\//, "").replace(ARRIVAL, ""),
      bytes.toString("latin1"),
    ]),
  );
  const names = Object.keys(files);
  for (const name of names) if (name.endsWith(".pending")) undoAppend(files, name, state);
  for (const name of names)
    if (name.endsWith("amendments.unapplied")) finishCorrection(files, name);
  for (const name of names) if (name.endsWith("panel.unapplied")) settlePanel(files, name);
  /* Raising a run's format may lay run.json out anew. */
  for (const name of names)
    if (name.endsWith("run.json") && files[name]?.includes("geoloop-run/2"))
      files[name] = JSON.stringify(JSON.parse(files[name]));
  for (const name of names) if (name.endsWith("client.json")) settleClient(files, name);
  for (const name of names) if (name.endsWith("client.link")) settleLink(files, name);
  for (const name of names) if (name.endsWith("tones.jsonl")) settleTones(files, name);
  const stays = ([name, text]) => !MARKER.test(name) && (text || !name.endsWith(".jsonl"));
  return Object.fromEntries(Object.entries(files).filter(stays));
}

/** The fixtures are of 2024. */
const RECENT = /\b20(2[5-9]|[3-9]\d)-\d\d(-\d\d(T[\d:.]+Z)?)?/g;

const blankAnew = (text) =>
  text
    .replace(/\b[cns]-[0-9a-z]{12}\b|\bf-[0-9a-f]{10}\b/g, "ID")
    .replace(/\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g, "ID")
    .replace(RECENT, "NOW")
    .replace(/(\.geoloop-tmp-|\.tmp-)\w{6}/g, "$1");

/* Nearly every file is the same in one state after another. */
const blanked = new Map();

export function blank(text) {
  if (!blanked.has(text)) {
    if (blanked.size > 5000) blanked.clear();
    blanked.set(text, blankAnew(text));
  }
  return blanked.get(text);
}

/** Evidence that no record beside it cites is harmless, and a failure's observations follow from its capture. */
export function meaningOf(state, { exactly = false, uncited = false } = {}) {
  const files = settle(state);
  const journals = Object.keys(files).filter((name) => name.endsWith(".jsonl"));
  const isCited = (name, hash) =>
    journals.some(
      (each) => name.startsWith(path.join(each, "../evidence")) && files[each].includes(hash),
    );
  const dated = Object.keys(files).filter((name) => HASH.test(name) && files[name].match(RECENT));
  const undate = (text) =>
    dated.reduce((rest, name) => rest.replaceAll(HASH.exec(name)[1], "HASH"), blank(text));
  const meaning = {};
  for (const [name, text] of Object.entries(files)) {
    const hash = HASH.exec(name)?.[1];
    if (hash && !uncited && !isCited(name, hash)) continue;
    const derived = exactly ? /$^/ : /^\{"id":"c-.*"status":"(error|unavailable)".*\n/gm;
    const kept = name.endsWith("observations.jsonl") ? text.replace(derived, "") : text;
    meaning[undate(name)] = /\.(zip|xlsx)$/.test(name) ? "a ZIP" : undate(kept);
  }
  return meaning;
}
