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

/** `cases` gives the rows for a world, which is made once. */
export function matrixOf(box, cases, name) {
  world ??= makeWorld(box, server);
  const writer = cases(world)[name];
  const start = new Map(world.state);
  writer.prepare?.(start);
  return new Matrix(box, writer, start);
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
