// What a folder may hold after a power cut, from what faults.c saw being synced.
// A state is a Map from a path to its bytes, or to null for a folder.
import fs from "node:fs";
import path from "node:path";

/** By inode: each folder's entries, and each file's bytes. */
function readInodes(folder, inodes = new Map()) {
  const entries = new Map();
  inodes.set(`${fs.statSync(folder, { bigint: true }).ino}`, entries);
  for (const name of fs.readdirSync(folder)) {
    const child = path.join(folder, name);
    const status = fs.lstatSync(child, { bigint: true });
    entries.set(name, { inode: `${status.ino}`, isFolder: status.isDirectory() });
    if (status.isDirectory()) readInodes(child, inodes);
    else inodes.set(`${status.ino}`, fs.readFileSync(child));
  }
  return inodes;
}

function parseListing(text) {
  const rows = [...text.matchAll(/^(\d+) ([df]) (.*)$/gm)];
  return new Map(rows.map(([, inode, type, name]) => [name, { inode, isFolder: type === "d" }]));
}

function unfold(inode, entriesOf, bytesOf, prefix = "", state = new Map()) {
  for (const [name, entry] of entriesOf(inode)) {
    state.set(prefix + name, entry.isFolder ? null : bytesOf(entry.inode));
    if (entry.isFolder) unfold(entry.inode, entriesOf, bytesOf, `${prefix}${name}/`, state);
  }
  return state;
}

export function readState(folder) {
  const inodes = readInodes(folder);
  const get = (inode) => inodes.get(inode);
  return unfold([...inodes.keys()][0], get, get);
}

export function writeState(folder, state) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  for (const [name, bytes] of state)
    if (bytes) fs.writeFileSync(path.join(folder, name), bytes);
    else fs.mkdirSync(path.join(folder, name));
}

/** Each name whose entry differs, under the inode that it is about: a rename is one change. */
function changesBetween(synced, live) {
  return [...new Set([...synced.keys(), ...live.keys()])]
    .filter((name) => synced.get(name)?.inode !== live.get(name)?.inode)
    .map((name) => ({ name, about: (live.get(name) ?? synced.get(name)).inode }));
}

export class Disk {
  /** All that `folder` holds now is durable. `store` is FAULT_DISK. */
  constructor(folder, store) {
    Object.assign(this, { folder, store, start: readInodes(folder) });
    fs.rmSync(store, { recursive: true, force: true });
    fs.mkdirSync(store);
  }

  #synced(inode, isFolder) {
    const copy = path.join(this.store, inode);
    if (!fs.existsSync(copy)) return this.start.get(inode) ?? (isFolder ? new Map() : Buffer.of());
    return isFolder ? parseListing(fs.readFileSync(copy, "utf8")) : fs.readFileSync(copy);
  }

  /**
   * Of the unsynced changes to folders, none, any one or all are kept. Unsynced data is lost, is
   * kept, or reads as zeros.
   */
  statesAfterPowerCut() {
    const live = readInodes(this.folder);
    const changed = new Set();
    const keeping = (isKept) => (inode) => {
      const entries = new Map(this.#synced(inode, true));
      const now = live.get(inode) ?? entries;
      for (const { name, about } of changesBetween(entries, now)) {
        changed.add(about);
        if (isKept(about) && now.has(name)) entries.set(name, now.get(name));
        else if (isKept(about)) entries.delete(name);
      }
      return entries;
    };
    const lost = (inode) => this.#synced(inode, false);
    const kept = (inode) => live.get(inode) ?? lost(inode);
    const zeros = (inode) => Buffer.concat([lost(inode)], kept(inode).length);
    const root = [...live.keys()][0];
    const states = [false, true].flatMap((all) =>
      [lost, kept, zeros].map((bytesOf) =>
        unfold(
          root,
          keeping(() => all),
          bytesOf,
        ),
      ),
    );
    for (const one of [...changed])
      states.push(
        unfold(
          root,
          keeping((about) => about === one),
          lost,
        ),
      );
    return states;
  }
}
