// What holds for every operation, as the program itself lists them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { compileSchema } from "../../bench/schema-checker.mjs";
import { PANEL } from "../support/fixtures.mjs";
import { scenario } from "../support/sandbox.mjs";
import { startServiceServer } from "../support/service-server.mjs";
import { commandCases, makeWorld, WRITES_NOTHING } from "../support/write-cases.mjs";
import { runCommand } from "../support/writers.mjs";

const ABOUT_THE_PROGRAM = ["completions", "describe", "man", "mcp", "serve"];

scenario("every command but those about the program itself is an operation", (box) => {
  const { commands, operations } = box.accepts(["describe"]).program;
  const others = commands.filter(({ operation }) => !operation).map(({ name }) => name);
  assert.deepEqual(others.sort(), ABOUT_THE_PROGRAM);
  const reached = new Set(commands.map(({ operation }) => operation));
  assert.deepEqual(
    operations.filter(({ name, form }) => form && !reached.has(name)),
    [],
  );
  assert.equal(new Set(operations.map(({ name }) => name)).size, operations.length);
});

scenario("no title or field of an operation names a flag or a command", (box) => {
  for (const operation of box.accepts(["describe"]).program.operations) {
    compileSchema(operation.input ?? {});
    assert.doesNotMatch(JSON.stringify(operation), /--[a-z]|`geoloop/, operation.name);
  }
});

scenario("what each command prints fits its operation's schema", async (box) => {
  const { commands, operations } = box.accepts(["describe"]).program;
  const server = await startServiceServer(PANEL);
  const seen = new Set();
  try {
    const cases = Object.values(commandCases(makeWorld(box, server)));
    const reading = Object.entries(WRITES_NOTHING).map(([name, args]) => ({
      args: [...name.split(" "), ...args],
    }));
    const entries = box.list();
    for (const [count, { args, within = ".", prepare, env }] of [...cases, ...reading].entries()) {
      const command = commands.findLast(({ name }) => `${args.join(" ")} `.startsWith(`${name} `));
      if (!command.operation || prepare || seen.has(command.name)) continue;
      const world = box.path(`copy-${count}`);
      for (const name of entries)
        fs.cpSync(box.path(name), `${world}/${name}`, { recursive: true });
      const { answer } = await runCommand(box, `${world}/${within}`, args, env);
      const { result } = operations.find(({ name }) => name === command.operation);
      const common = ["ok", "sample", "truncated", "problems", "next"];
      assert.ok(answer.ok, `${command.name}: ${JSON.stringify(answer.problems)}`);
      for (const name of common) if (!result.properties[name]) delete answer[name];
      const fits = compileSchema(result);
      assert.ok(fits(answer), `${command.name}: ${JSON.stringify(fits.errors)}`);
      seen.add(command.name);
    }
  } finally {
    server.close();
  }
  assert.ok(seen.size > commands.length * 0.8, [...seen].join());
});

scenario("no operation that writes is open to a viewer", (box) => {
  const { operations } = box.accepts(["describe"]).program;
  const open = operations.filter(({ role, writes }) => writes && role === "viewer");
  assert.deepEqual(open, []);
});
