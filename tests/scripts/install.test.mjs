// The package, and a clone built with Clang, each used outside the checkout by an ordinary user.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { commandsOf, OWN_BRAND, Reader } from "../support/manual.mjs";
import { assertShows, assertStatus, GEOLOOP, ROOT, scenario } from "../support/sandbox.mjs";

const BUILD = path.dirname(GEOLOOP);
const USER = process.getuid() ? {} : { uid: 65534, gid: 65534 };

function run(box, program, args, options) {
  const result = box.spawn(program, args, options);
  assertStatus(result, 0, program);
  return result.stdout;
}

function handOver(box) {
  if (USER.uid) run(box, "chown", ["-R", `${USER.uid}:${USER.gid}`, box.folder]);
}

async function assertRunsTheLoop(box, program) {
  const reader = new Reader(box, { program: box.path(program), ...USER });
  await reader.follow([
    "geoloop demo",
    ...commandsOf(OWN_BRAND),
    "geoloop bundle --out ../handed.zip",
    "geoloop verify ../handed.zip",
    "geoloop serve --port 0",
  ]);
  assert.ok(box.has("geoloop-demo/trend/trend.html"));
  assertShows(reader.seen, /Quillfern.* 1 of 1 answer/);
}

scenario("the .deb names its libraries, is hardened, and runs the loop", async (box) => {
  run(box, "cpack", ["--config", `${BUILD}/CPackConfig.cmake`, "-B", box.path("made")]);
  const deb = `made/${box.list("made").find((name) => name.endsWith(".deb"))}`;
  assertShows(
    run(box, "dpkg-deb", ["--field", deb, "Depends"]),
    "ca-certificates",
    "libcurl4",
    "libsimdjson",
    "libmicrohttpd",
  );
  run(box, "dpkg-deb", ["--extract", deb, "root"]);
  for (const file of [
    "man/man1/geoloop.1",
    "bash-completion/completions/geoloop",
    "zsh/vendor-completions/_geoloop",
    "fish/vendor_completions.d/geoloop.fish",
    "doc/geoloop/docs/reference/commands.md",
  ])
    assertShows(box.read(`root/usr/share/${file}`), "geoloop", "report");
  const elf = run(box, "readelf", [
    "--wide",
    "--dynamic",
    "--segments",
    "--dyn-syms",
    "root/usr/bin/geoloop",
  ]);
  assertShows(
    elf,
    "BIND_NOW",
    "PIE",
    "GNU_RELRO",
    /GNU_STACK.* RW /,
    "__stack_chk_fail",
    /__\w+_chk@/,
  );
  handOver(box);
  await assertRunsTheLoop(box, "root/usr/bin/geoloop");
});

scenario("cmake --install puts the program under a prefix", (box) => {
  run(box, "cmake", ["--install", BUILD, "--prefix", box.path("my tools")]);
  assertShows(run(box, box.path("my tools/bin/geoloop"), ["--version"]), /^geoloop \d/);
  assert.ok(box.has("my tools/share/zsh/site-functions/_geoloop"));
});

/* With _XOPEN_SOURCE the C library declares nothing beyond POSIX. Optimising would only take time. */
const STRICT = {
  CC: "clang",
  CXX: "clang++",
  CFLAGS: "-D_XOPEN_SOURCE=700 -Werror",
  CMAKE_BUILD_TYPE: "None",
};

if (fs.existsSync(`${ROOT}/.git`))
  scenario("a clone builds with Clang on POSIX alone, and runs the loop", async (box) => {
    run(box, "git", [
      "-c",
      "safe.directory=*",
      "clone",
      "--quiet",
      "--depth=1",
      `file://${ROOT}`,
      "my clone",
    ]);
    handOver(box);
    run(box, box.path("my clone/run.sh"), ["--version"], {
      env: { ...STRICT, HOME: box.folder },
      ...USER,
    });
    await assertRunsTheLoop(box, "my clone/run.sh");
  });
