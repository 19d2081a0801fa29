// The rows of write-cases.mjs for a team's people.
import { settle } from "./meaning.mjs";
import { command, form } from "./writers.mjs";

const FILE = ".team/people.json";

const OF_PEOPLE = {
  prepare(state) {
    const people = [{ name: "Test Viewer", role: "viewer", allClients: true }];
    const createdAt = "2024-05-06T09:00:00Z";
    const tokens = [{ name: "Old", hash: "0", role: "viewer", createdAt }];
    state.set(".team", null);
    state.set(FILE, Buffer.from(JSON.stringify({ format: "geoloop-people/1", people, tokens })));
  },
  /* A link differs each time. */
  meaning: (state) => ({
    people: JSON.parse(settle(state)[FILE])
      .people.map(({ name, role, link }) => `${name} ${role} ${Boolean(link)}`)
      .join(),
    tokens: JSON.parse(settle(state)[FILE])
      .tokens.map(({ name }) => name)
      .join(),
  }),
};

const person = (...args) => ({ ...command(["person", ...args]), ...OF_PEOPLE });

export const personCases = () => ({
  "person add": person("add", "Test Owner", "--role=owner", "--all-clients"),
  "person link": person("link", "Test Viewer"),
  "person edit": person("edit", "Test Viewer", "--role=reviewer"),
  "person remove": person("remove", "Test Viewer"),
  "token add": { ...command(["token", "add", "New", "--person=Test Viewer"]), ...OF_PEOPLE },
  "token revoke": { ...command(["token", "revoke", "Old"]), ...OF_PEOPLE },
});

const ADDED = { do: "add", name: "Test Owner", role: "owner", allClients: "yes" };
export const PEOPLE_FORM = { ...form("/people", ADDED, { dir: "." }), ...OF_PEOPLE };
const TOKEN = { do: "add", name: "New", person: "Test Viewer" };
export const TOKEN_FORM = { ...form("/tokens", TOKEN, { dir: "." }), ...OF_PEOPLE };
