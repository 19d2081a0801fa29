import assert from "node:assert/strict";
import { matrixOf, testEveryCase } from "../support/matrix-tests.mjs";
import { scenario } from "../support/sandbox.mjs";
import { commandCases, WRITES_NOTHING } from "../support/write-cases.mjs";

testEveryCase(commandCases);

scenario("every command is in the table, or is known to write nothing", (box) => {
  const listed = box.accepts(["describe"]).program.commands.map(({ name }) => name);
  const tried = Object.values(commandCases({})).map(({ args }) => `${args.join(" ")} `);
  const others = listed.filter((name) => !tried.some((line) => line.startsWith(`${name} `)));
  assert.deepEqual(others.sort(), [...Object.keys(WRITES_NOTHING), "mcp", "serve"].sort());
});

/* An import syncs the folder, the marker, the folder, the journal, and the folder again. */
for (const [sync, harm] of [
  [2, /journal-interrupted|neither whole nor absent/],
  [3, /neither whole nor absent/],
  [4, /neither whole nor absent|not all is there/],
  [5, /not all is there/],
])
  scenario(
    `the simulated power cut does harm once an import's sync ${sync} is gone`,
    async (box) => {
      const matrix = matrixOf(box, commandCases, "import");
      assert.equal((await matrix.rehearse()).filter((line) => line.startsWith("sync")).length, 5);
      await assert.rejects(matrix.killFromTheEnd({ FAULT_NO_SYNC: `${sync}` }), harm);
    },
  );
