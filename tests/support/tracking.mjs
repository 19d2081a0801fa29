// Clients whose engine is a loopback server, and commands that are run at a chosen time.
import { collecting } from "./collecting.mjs";
import { clockAt } from "./faults.mjs";
import { GEOLOOP, WITH_PANEL } from "./sandbox.mjs";
import { KEYS, MODEL } from "./services.mjs";

export const ACME = "clients/acme";
export const TRACK = ["track", "--dir", "clients"];

class Agency {
  /** A day stands for 09:00 UTC on it. */
  time = "2024-01-01";

  constructor(site) {
    this.site = site;
    this.box = site.box;
  }

  get env() {
    const at = this.time.includes("T") ? this.time : `${this.time}T09:00:00Z`;
    return { ...KEYS, ...clockAt(at), XDG_CONFIG_HOME: this.box.path("config") };
  }

  on(time) {
    this.time = time;
    return this;
  }

  /** Only for a command that sends nothing, since it blocks the server. */
  accepts(...args) {
    return this.box.accepts(args, { env: this.env });
  }

  answers(status, ...args) {
    return this.site.answers(status, args, { env: this.env });
  }

  launch(...args) {
    return this.site.launch(GEOLOOP, args, { env: this.env });
  }

  /** Gives the outcome of the first client, with the problems of all. */
  async track(status = 0, ...flags) {
    const { clients, problems } = await this.answers(status, ...TRACK, ...flags);
    return { ...clients[0], problems };
  }

  addEngine(dir = ACME) {
    const url = this.site.server.baseUrl("openai");
    this.accepts("engine", "add", "openai", "--model", MODEL, "--base-url", url, "--dir", dir);
  }

  /** A client whose first cycle is named `first`, and asks each question once a day. */
  addClient(cadence, { dir = ACME, days = 1, engine = true, cap } = {}) {
    this.accepts("client", "new", "Acme", "--dir", dir);
    this.accepts("init", "--dir", `${dir}/first`, ...WITH_PANEL);
    if (engine) this.addEngine(dir);
    this.accepts("plan", "--sessions", `${days}`, "--days", `${days}`, "--dir", dir);
    this.accepts("client", "cadence", cadence, "--dir", dir);
    if (cap) this.setCap(cap, dir);
  }

  setCap(cap, dir = ACME) {
    return this.accepts("client", "cadence", "--monthly-cap", `${cap}`, "--dir", dir);
  }

  cycles(dir = ACME) {
    return this.box.readJson(`${dir}/client.json`).runs.map((run) => run.dir);
  }

  captures(cycle, dir = ACME) {
    const journal = `${dir}/${cycle}/captures.jsonl`;
    return this.box.has(journal) ? this.box.readRecords(journal) : [];
  }

  /** The requests that are counted on disk, by month. */
  get counted() {
    const { months } = this.box.readJson(`${ACME}/tracking-state/requests.json`);
    return Object.fromEntries(months.map(({ month, requests }) => [month, requests]));
  }
}

export const tracking = (name, body) =>
  collecting(name, (site, server, box) => body(new Agency(site), server, box));
