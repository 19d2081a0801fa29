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
  ["store", '#include "sources/common/adapter.h"', "not below"],
  ["workflow/run", '#include "workflow/review/review.h"', "not below"],
  ["workflow/client", '#include "workflow/run/open_run.h"', "not below"],
  ["workflow/demo", '#include "ops/operation.h"', "not below"],
  ["sources/llm", '#include "sources/serp/vendor.h"', "not below"],
  ["base", '#include "base/os/fs.h"', "not below"],
  ["web/pages", '#include "web/server.h"', "not below"],
  ["ops", '#include "ops/action/add.h"', "not below"],
  ["ops/action", '#include "ops/review/record.h"', "not below"],
  ["ops/action", '#include "web/http/request.h"', "not below"],
  ["cli", '#include "workflow/misc/a.h"', "not below"],
  ["model", '#include "panel.h"', "base/text.h"],
  ["model", '#include "base/../cli/options.h"', "base/text.h"],
  ["model", "#include <cli/options.h>", "base/text.h"],
  ["render/page", 'printf("%d", 1);', "printf"],
  ["render/page", 'fputs("a // b", stderr);', "stderr"],
  ["ops/action", 'g_print("done");', "g_print"],
  ["workflow/run", 'g_warning ("late");', "g_warning"],
  ["store", "exit(1);", "exit"],
  ["model", 'say("Give another --id.");', "--id"],
  ["web/pages", 'say("Use `geoloop void`.");', "geoloop void"],
];

for (const [folder, code, reason] of BREACHES)
  scenario(`the layer check refuses ${code} in ${folder}`, (box) => {
    const result = checkLayers(box, `src/${folder}/a.c`, code);
    assertStatus(result, 1);
    assertShows(result.stderr, `src/${folder}/a.c:3:`, reason);
  });

const ALLOWED = [
  ["cli", '#include "workflow/demo/demo.h"\nputs("done"); exit(0);'],
  ["store", '#include "store/lock.h"\n#include "base/text.h"\n#include <sys/file.h>'],
  ["workflow/review", '#include "workflow/run/backlog.h"\n#include "sources/common/adapter.h"'],
  ["ops/action", '#include "ops/action/add.h"\n#include "ops/operation.h"'],
  ["sources", '#include "sources/llm/api.h"\n#include "sources/paste/paste.h"'],
  ["base", 'g_strdup_printf("stdout"); snprintf(a, 1, "exit(1)"); /* no printf() */'],
];

for (const [folder, code] of ALLOWED)
  scenario(`the layer check passes sound code in ${folder}`, (box) => {
    assertStatus(checkLayers(box, `src/${folder}/a.c`, code), 0);
  });

scenario("the layer check lets the table of operations include every family", (box) => {
  assertStatus(checkLayers(box, "src/ops/table.c", '#include "ops/action/add.h"'), 0);
});

for (const folder of ["misc", "workflow", "base/misc", "ops/action/misc"])
  scenario(`the layer check refuses a file in ${folder}, which has no row`, (box) => {
    const result = checkLayers(box, `src/${folder}/a.c`, "");
    assertStatus(result, 1);
    assertShows(result.stderr, "known folder", folder);
  });
