// The two ways of writing to a run: a command, and a form sent to the workbench. Each gives a
// session, whose write() resolves to "done", "refused", "failed" or "killed".
import assert from "node:assert/strict";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { GEOLOOP } from "./sandbox.mjs";
import { KEYS } from "./services.mjs";
import { Workbench } from "./workbench.mjs";

/** The keys of the services, and a place for secrets inside the folder that is written. */
export const envIn = (folder) => ({ ...KEYS, XDG_CONFIG_HOME: `${folder}/config` });

export async function runCommand(box, cwd, args, env) {
  const child = box.launch(GEOLOOP, [...args, "--json"], { cwd, env: { ...envIn(cwd), ...env } });
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (signal === "SIGKILL") return { outcome: "killed" };
  const outcome = { 0: "done", 1: "refused", 3: "failed" }[status];
  assert.ok(outcome, `geoloop ${args.join(" ")} gave ${status ?? signal}\n${stdout}${stderr}`);
  const answer = JSON.parse(stdout);
  if (outcome === "failed")
    assert.ok(
      answer.problems.some(({ rule }) => rule === "io"),
      stdout,
    );
  return { outcome, answer };
}

export const command = (args, within = ".") => ({
  args,
  within,
  begin: (box, world, env) => ({
    write: async () => (await runCommand(box, `${world}/${within}`, args, env)).outcome,
    end() {},
  }),
});

export function outcomeOf({ status }) {
  return status >= 500 ? "failed" : status >= 400 ? "refused" : "done";
}

/** `leadIn` prepares the workbench before any fault, and `finish` waits for work behind the page. */
export const form = (address, fields, { dir = "run", leadIn, finish = outcomeOf } = {}) => ({
  address,
  async begin(box, world, env) {
    const bench = await new Workbench().start(
      { folder: world },
      dir,
      { ...envIn(world), ...env },
      {},
    );
    const session = {
      lasts: true,
      async write() {
        try {
          return await finish(await bench.request(address, { form: fields }), bench);
        } catch (error) {
          if (!/^(ECONN|EPIPE)/.test(error.code)) throw error;
          assert.deepEqual(await bench.ended, [null, "SIGKILL"]);
          return "killed";
        }
      },
      end() {
        bench.process.kill("SIGKILL");
        return bench.ended;
      },
    };
    await leadIn?.(bench);
    return session;
  },
});
