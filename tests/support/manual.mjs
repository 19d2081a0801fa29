// Follows the commands on a page of the manual, and plays the person between them.
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { GEOLOOP, assertStatus, ROOT } from "./sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "./sheet.mjs";

export const readPage = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

export const PAGES = [
  "README.md",
  ...fs
    .readdirSync(`${ROOT}/docs`, { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The lines of a text's `sh` blocks. */
export const commandsOf = (page) =>
  (page.match(/(?<=```sh\n)[^`]+/g) ?? []).flatMap((block) => block.trimEnd().split("\n"));

export const OWN_BRAND = readPage("docs/reference/commands.md")
  .split(/^## /m)
  .find((part) => part.startsWith("Your own brand"));

export class Reader {
  /** All that the commands have printed. */
  seen = "";

  /** `options` may have `program`, and a `uid` and `gid`. */
  constructor(box, { program = GEOLOOP, ...user } = {}) {
    Object.assign(this, { box, user, cwd: box.folder });
    fs.mkdirSync(box.path("bin"));
    fs.symlinkSync(program, box.path("bin/geoloop"));
    this.env = { PATH: `${box.path("bin")}:${process.env.PATH}`, HOME: box.folder };
  }

  #markSheet(name) {
    const sheet = path.join(this.cwd, name);
    this.box.write(sheet, toCsv(checkEveryRow(readSheet(this.box, sheet))));
  }

  async type(line) {
    const sheet = /^geoloop review import (\S+)/.exec(line)?.[1];
    if (sheet) this.#markSheet(sheet);
    // The workbench is stopped once it has printed its address.
    const script = line.startsWith("geoloop serve")
      ? `coproc { exec ${line}\n}; read -r address <&"\${COPROC[0]}"; kill $COPROC_PID; wait; [[ $address == http* ]]`
      : line;
    const child = this.box.launch("bash", ["--norc", "-o", "pipefail", "-ec", `${script}\npwd`], {
      cwd: this.cwd,
      env: this.env,
      ...this.user,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    assertStatus({ status, stdout, stderr }, 0, line);
    this.cwd = stdout.trimEnd().split("\n").at(-1);
    this.seen += stdout;
    return stderr;
  }

  /** Gives all that was said on standard error. */
  async follow(lines) {
    let warnings = "";
    for (const line of lines) warnings += await this.type(line);
    return warnings;
  }
}
