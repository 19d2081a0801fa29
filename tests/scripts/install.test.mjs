// The package, the archive and a clone built with Clang, each used elsewhere by an ordinary user.
import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { commandsOf, OWN_BRAND, Reader } from "../support/manual.mjs";
import { assertShows, assertStatus, GEOLOOP, ROOT, scenario } from "../support/sandbox.mjs";
import { utf16 } from "../support/sheet.mjs";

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

const HOME = "Zoé's tools/geoloop 1";
const QUESTION = "Quel logiciel coûte moins de 9 € ?";

function unpackArchive(box) {
  run(box, `${ROOT}/scripts/make-archive.sh`, [BUILD, "made.tar"]);
  fs.mkdirSync(box.path(HOME), { recursive: true });
  run(box, "tar", ["-xf", "made.tar", "--strip-components=1", "-C", HOME]);
  box.remove("made.tar");
  fs.symlinkSync(`${HOME}/geoloop`, box.path("link"));
  handOver(box);
}

function assertLoadsOnlyItsOwnFiles(box) {
  box.write("questions.txt", utf16(QUESTION));
  const making =
    "panel new questions.txt --brand Quillfern --domain quillfern.example --out p.json";
  const { status, stderr } = box.spawn(box.path("link"), making.split(" "), {
    env: { LD_DEBUG: "files" },
    ...USER,
  });
  assert.equal(status, 0);
  assertShows(box.read("p.json"), QUESTION);
  // The launcher's shell speaks first.
  const ours = stderr.slice(stderr.indexOf("libexec/program"));
  const loaded = ours.match(/(?<=calling init: ).+/g);
  const home = fs.realpathSync(box.path(HOME));
  assert.deepEqual(
    loaded.filter((file) => !file.startsWith(home)),
    [],
  );
  assertShows(loaded.join("\n"), "libc.so", "libcurl.so", "gconv/UTF-16.so");
}

function assertSchedulesTheLauncher(box) {
  const geoloop = (line) => run(box, box.path("link"), line.split(" "), USER);
  geoloop("init --dir run --panel p.json");
  geoloop("engine add openai --model any --base-url http://127.0.0.1:9 --dir run");
  box.write("keys.env", "OPENAI_API_KEY=invented\n");
  assertShows(
    geoloop("schedule --dir run --env-file keys.env"),
    /tools\/geoloop 1\/geoloop'? collect/,
  );
}

scenario("the archive runs from any folder on its own libraries", (box) => {
  unpackArchive(box);
  assertLoadsOnlyItsOwnFiles(box);
  assertSchedulesTheLauncher(box);

  const authorities = box.read(`${HOME}/share/certificates.pem`).split(/(?=-----BEGIN)/);
  assert.ok(authorities.length > 50);
  assert.ok(authorities.every((pem) => new X509Certificate(pem).ca));

  const listed = box.read(`${HOME}/licences/README.txt`).match(/^\S+(?=\t\S+=\d)/gm);
  assertShows(listed.join(" "), "libc6", "libcurl4", "libsimdjson", "ca-certificates");
  for (const name of [...listed, "geoloop"]) assert.ok(box.read(`${HOME}/licences/${name}.txt`));
  assert.ok(box.has(`${HOME}/licences/common-licenses/LGPL-2.1`));

  fs.copyFileSync(box.path("link"), box.path("copy"));
  const alone = box.spawn(box.path("copy"), ["--version"]);
  assertStatus(alone, 3);
  assertShows(alone.stderr, "needs the folders that came with it");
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
