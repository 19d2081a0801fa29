// The completions in their own shells, and the man page through groff.
import assert from "node:assert/strict";
import { assertShows, assertStatus, scenario } from "../support/sandbox.mjs";

const ZSH = String.raw`zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; PS1=; geoloop() { print "<$*>" }'
for line; do zpty -w shell "$line"$'\t'; zpty -r shell seen '*<[a-z]*>*'; print -r -- $seen; done`;

/** Each gives what the last word of every line becomes. */
const SHELLS = {
  bash(box, lines) {
    const asking = `source _geoloop; for line; do read -ra COMP_WORDS <<<"$line"; COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
      _geoloop geoloop "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"; echo "\${COMPREPLY[*]}"; done`;
    return box
      .spawn("bash", ["-c", asking, "-", ...lines])
      .stdout.trim()
      .split("\n");
  },
  fish(box, lines) {
    const asking = "source _geoloop; for line in $argv; complete -C $line; end";
    return box
      .spawn("fish", ["--no-config", "-c", asking, ...lines], { env: { HOME: box.folder } })
      .stdout.match(/^\S+/gm);
  },
  zsh: (box, lines) =>
    box
      .spawn("zsh", ["-fc", ZSH, "-", ...lines], { timeout: 60_000 })
      .stdout.match(/(?<=[< ])[\w-]+(?=>)/g),
};

const COMPLETED = {
  "geoloop compa": "compare",
  "geoloop action im": "implement",
  "geoloop report --dir x --pu": "--public",
  "geoloop report --basis co": "corrected",
  "geoloop review import --revi": "--reviewer",
};

for (const [shell, complete] of Object.entries(SHELLS))
  scenario(`${shell} completes commands, options and their values`, (box) => {
    box.write("_geoloop", box.exits(0, ["completions", shell]).stdout);
    assert.deepEqual(complete(box, Object.keys(COMPLETED)), Object.values(COMPLETED));
  });

scenario("another shell is refused", (box) => {
  assertShows(box.exits(2, ["completions", "csh"]).stderr, "bash, zsh or fish");
});

scenario("the man page sets with no warning, and has every command", (box) => {
  const input = box.exits(0, ["man"]).stdout;
  const page = box.spawn("groff", ["-man", "-Tutf8", "-ww", "-P-cbou", "-rLL=400n"], { input });
  assertStatus(page, 0);
  assert.equal(page.stderr, "");
  const commands = box.exits(0, ["--help", "--all"]).stdout.match(/(?<=^ {2})\S+( \S+)?(?= {2})/gm);
  assertShows(
    page.stdout,
    ...commands.map((name) => `geoloop ${name} `),
    "--title 'September review'",
  );
});
