// Turns rows of write-cases.mjs into tests.
import { after } from "node:test";
import { PANEL } from "./fixtures.mjs";
import { Matrix } from "./matrix.mjs";
import { scenario } from "./sandbox.mjs";
import { startServiceServer } from "./service-server.mjs";
import { makeWorld } from "./write-cases.mjs";

const server = await startServiceServer(PANEL);
after(() => server.close());

let world;

/** Made once for a test file. */
export const worldOf = (box) => (world ??= makeWorld(box, server));

export function startOf(box, writer) {
  const start = new Map(worldOf(box).state);
  writer.prepare?.(start);
  return start;
}

/** `cases` gives the rows for a world. */
export function matrixOf(box, cases, name) {
  const writer = cases(worldOf(box))[name];
  return new Matrix(box, writer, startOf(box, writer));
}

export function testEveryCase(cases) {
  const total = { cases: 0 };
  for (const name of Object.keys(cases({})))
    scenario(`whole or absent, whatever fails: ${name}`, async (box) => {
      const counts = await matrixOf(box, cases, name).run();
      total.cases++;
      for (const [key, count] of Object.entries(counts)) total[key] = (total[key] ?? 0) + count;
    });
  if (process.env.GEOLOOP_FAULTS) after(() => console.error(JSON.stringify(total)));
}
