import path from "node:path";
import { assertShows, assertStatus, ROOT, scenario } from "../support/sandbox.mjs";

function checkLayers(box, file, code) {
  const script = path.join(ROOT, "scripts/check-layers.mjs");
  return box.spawn(process.execPath, [script, box.write(file, `/* Two\n * lines. */\n${code}\n`)]);
}

const BREACHES = [
  ["base", '#include "model/panel.h"', "not below"],
  ["web", '#  include "cli/options.h"', "not below"],
  ["measure", '#include "store/journal.h"', "not below"],
  ["store", '#include "measure/tally.h"', "not below"],
  ["model", '#include "panel.h"', "base/text.h"],
  ["model", '#include "base/../cli/options.h"', "base/text.h"],
  ["model", "#include <cli/options.h>", "base/text.h"],
  ["render", 'printf("%d", 1);', "printf"],
  ["render", 'fputs("a // b", stderr);', "stderr"],
  ["workflow", 'g_warning ("late");', "g_warning"],
  ["store", "exit(1);", "exit"],
];

for (const [layer, code, reason] of BREACHES)
  scenario(`the layer check refuses ${code} in ${layer}`, (box) => {
    const result = checkLayers(box, `src/${layer}/a.c`, code);
    assertStatus(result, 1);
    assertShows(result.stderr, `src/${layer}/a.c:3:`, reason);
  });

const ALLOWED = [
  ["cli", '#include "workflow/demo/demo.h"\nputs("done"); exit(0);'],
  ["store", '#include "store/lock.h"\n#include "base/text.h"\n#include <sys/file.h>'],
  ["base", 'g_strdup_printf("stdout"); snprintf(a, 1, "exit(1)"); /* no printf() */'],
];

for (const [layer, code] of ALLOWED)
  scenario(`the layer check passes sound code in ${layer}`, (box) => {
    assertStatus(checkLayers(box, `src/${layer}/a.c`, code), 0);
  });

scenario("the layer check refuses a folder that it does not know", (box) => {
  assertShows(checkLayers(box, "src/misc/a.c", "").stderr, "known layer");
});
