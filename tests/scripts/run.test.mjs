// run.sh in a copy of the checkout, with stand-ins for every tool that installs or builds.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertShows, assertStatus, ROOT, scenario } from "../support/sandbox.mjs";

const CHECKOUT = "my checkout";
const RUN = `${CHECKOUT}/run.sh`;
const REAL_TOOLS = "bash cat chmod dirname env find flock grep mkdir mv nproc realpath rm touch";

const FAKE_PROGRAM = `#!/usr/bin/env bash
printf '%s\\n' "$PWD" "$@"
[[ $1 != echo ]] || cat
exit "\${STATUS:-0}"`;

/** Each also logs its call. The chatty ones try to take the program's streams. */
const FAKE_TOOLS = {
  id: 'echo "${USER_ID:-0}"',
  sudo: '"$@"',
  "apt-get": 'cat; echo chatter; exit "${APT_STATUS:-0}"',
  "pkg-config": '[[ $2 != "$ABSENT" ]]',
  cmake: `cat; echo "compiler chatter"; [[ $1 == --build ]] || exit 0
    [[ -z $BROKEN ]] && cat "$HOME/program" >"$2/geoloop" && chmod +x "$2/geoloop"`,
  cc: "",
  "c++": "",
  make: "",
  msgfmt: "",
  xgettext: "",
};

function prepare(box) {
  for (const name of ["run.sh", "scripts"])
    fs.cpSync(path.join(ROOT, name), box.path(`${CHECKOUT}/${name}`), { recursive: true });
  for (const name of ["CMakeLists.txt", "cmake/a", "data/a", "po/a", "src/a.c", "src/b.c"])
    box.write(`${CHECKOUT}/${name}`, "");
  box.write("program", FAKE_PROGRAM);
  box.write("calls", "");
  for (const [name, body] of Object.entries(FAKE_TOOLS))
    box.write(
      `bin/${name}`,
      `#!/usr/bin/env bash\necho "${name} $*" >>"$HOME/calls"\n${body}`,
      0o755,
    );
  lend(box, REAL_TOOLS);
}

function lend(box, tools) {
  const { stdout } = box.spawn("bash", ["-c", `type -P ${tools}`]);
  for (const tool of stdout.trim().split("\n"))
    fs.symlinkSync(tool, box.path(`bin/${path.basename(tool)}`));
}

const inside = (box, env) => ({ env: { PATH: box.path("bin"), HOME: box.folder, ...env } });
const run = (box, args, env, input) =>
  box.spawn(box.path(RUN), args, { ...inside(box, env), input });
const callsTo = (box, start) =>
  box
    .read("calls")
    .split("\n")
    .filter((call) => call.startsWith(start));

function checkout(name, body) {
  scenario(`run.sh ${name}`, (box) => {
    prepare(box);
    return body(box);
  });
}

checkout("runs the demo when given nothing, and installs nothing that is there", (box) => {
  assert.equal(run(box, []).stdout, `${box.folder}\ndemo\n`);
  assert.deepEqual(callsTo(box, "apt-get"), []);
});

checkout("works through a link, passing on the folder, arguments and status", (box) => {
  fs.symlinkSync(`../${RUN}`, box.path("bin/geoloop"));
  const result = box.spawn(box.path("bin/geoloop"), ["a b", "", "*"], inside(box, { STATUS: "2" }));
  assertStatus(result, 2);
  assert.equal(result.stdout, `${box.folder}\na b\n\n*\n`);
});

checkout("installs what is missing, leaving input and output to the program", (box) => {
  box.remove("bin/make");
  const { stdout, stderr } = run(box, ["echo"], { ABSENT: "jansson" }, "for the program");
  assert.equal(stdout, `${box.folder}\necho\nfor the program`);
  assertShows(stderr, "Installing build-essential libjansson-dev\n");
  assert.match(callsTo(box, "apt-get").at(-1), / install [-a-z ]* build-essential libjansson-dev$/);
  assert.deepEqual(callsTo(box, "sudo"), []);
});

checkout("installs through sudo when not root", (box) => {
  assertStatus(run(box, [], { ABSENT: "jansson", USER_ID: "1000" }), 0);
  assert.match(callsTo(box, "sudo").at(-1), /apt-get .* install .* libjansson-dev$/);
});

for (const [name, tool, env] of [
  ["there is no apt-get", "apt-get"],
  ["there is no sudo", "sudo", { USER_ID: "1000" }],
  ["apt-get fails", "sudo", { APT_STATUS: "100" }],
])
  checkout(`names the packages and stops when ${name}`, (box) => {
    box.remove(`bin/${tool}`);
    const result = run(box, [], { ABSENT: "gio-2.0", ...env });
    assertStatus(result, 3);
    assertShows(result.stderr, "libglib2.0-dev");
    assert.deepEqual(callsTo(box, "cmake"), []);
  });

checkout("is silent and builds nothing when up to date", (box) => {
  run(box, []);
  assert.equal(run(box, []).stderr, "");
  assert.equal(callsTo(box, "cmake --build").length, 1);
});

function ageCheckout(box) {
  box.spawn("find", [CHECKOUT, "-exec", "touch", "-d", "2020-01-01", "{}", "+"]);
}

checkout("builds again after a source changes or goes", (box) => {
  run(box, []);
  ageCheckout(box);
  fs.appendFileSync(box.path(`${CHECKOUT}/src/a.c`), "\n");
  run(box, []);
  ageCheckout(box);
  box.remove(`${CHECKOUT}/src/b.c`);
  run(box, []);
  assert.equal(callsTo(box, "cmake --build").length, 3);
});

checkout("shows a failed build and does not run the old program", (box) => {
  run(box, []);
  ageCheckout(box);
  box.write(`${CHECKOUT}/data/a`, "new");
  const result = run(box, [], { BROKEN: "1" });
  assertStatus(result, 3);
  assertShows(result.stderr, "compiler chatter");
  assert.equal(result.stdout, "");
});

/** No apt-get, flock or nproc, and a bash without the builtins that came after 3.2. */
function becomeMac(box) {
  for (const tool of ["apt-get", "flock", "nproc"]) box.remove(`bin/${tool}`);
  lend(box, "getconf perl");
  const brew = '[[ $1 == --prefix ]] && echo /brew || echo "brew $*" >>"$HOME/calls"';
  box.write("bin/brew", `#!/usr/bin/env bash\n${brew}`, 0o755);
  return { BASH_ENV: box.path(box.write("old-bash", "enable -n mapfile readarray compopt")) };
}

checkout("installs with Homebrew, by its names, where there is no apt-get", (box) => {
  const env = { ...becomeMac(box), ABSENT: "gumbo" };
  const hasAllButCld2 = "[[ $CPLUS_INCLUDE_PATH == /brew/include && $(</dev/stdin) != *cld2* ]]";
  box.write("bin/c++", `#!/usr/bin/env bash\n${hasAllButCld2}`, 0o755);
  assertStatus(run(box, [], env), 0);
  assert.deepEqual(callsTo(box, "brew"), ["brew install gumbo-parser"]);
  assert.match(callsTo(box, "cmake --build")[0], /--parallel \d+$/);
});

for (const [where, become] of [
  ["with flock", () => ({})],
  ["without flock", becomeMac],
])
  checkout(`builds once when started several times together, ${where}`, async (box) => {
    const options = inside(box, become(box));
    await Promise.all([1, 2, 3, 4].map(() => box.start(box.path(RUN), [], options)));
    assert.equal(callsTo(box, "cmake --build").length, 1);
  });
