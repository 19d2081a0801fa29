// node bench/ajv-validate.mjs SCHEMA JOURNAL checks each line against the schema alone.
import fs from "node:fs";
import readline from "node:readline";
import { compileSchema } from "./schema-checker.mjs";

const [schemaFile, journal] = process.argv.slice(2);
const accepts = compileSchema(JSON.parse(fs.readFileSync(schemaFile, "utf8")));
const input = fs.createReadStream(journal, { highWaterMark: 1 << 20 });

readline.createInterface({ input }).on("line", (line) => {
  if (!accepts(JSON.parse(line))) throw new Error(JSON.stringify(accepts.errors));
});
