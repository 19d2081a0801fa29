// scripts/tidy.mjs reads files in batches, which must neither hide a finding nor invent one.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertShows, assertStatus, ROOT, scenario } from "../support/sandbox.mjs";

const FILES = {
  "src/a.c": "static int twin;\nint a(int n) { return n == n; }\n",
  "src/b.c": "int b(int unused) { return 0; }\nstatic int twin;\n",
  "src/c.c": "int c(int n) { if (n) return 1; else return 2; }\n",
  "src/d.c": "static int first, hidden = 1;\n",
  "src/e.c": "static int second, hidden = 2;\nint e(int n) { return n; }\n",
};

scenario("clang-tidy names a fault anywhere in a batch, and no clash between files", (box) => {
  for (const [name, text] of Object.entries(FILES)) box.write(name, text);
  box.write("compile_flags.txt", "");
  fs.copyFileSync(`${ROOT}/.clang-tidy`, box.path(".clang-tidy"));
  const tidy = (...names) =>
    box.spawn(process.execPath, [
      `${ROOT}/scripts/tidy.mjs`,
      ".",
      ...names.map((it) => `src/${it}.c`),
    ]);

  assertStatus(tidy("d", "e"), 0);
  assertShows(tidy("e", "c").stdout, /c\.c:1:.*else-after-return/);
  const found = tidy("d", "a", "b", "e");
  assertStatus(found, 1);
  assertShows(found.stdout, /a\.c:2:.*redundant-expression/, /b\.c:1:.*unused-parameters/);
  assert.doesNotMatch(found.stdout, /twin|hidden/);
});
