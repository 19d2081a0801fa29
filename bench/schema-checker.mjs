// The outside validator that geoloop's schemas and speed are held against.
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";

/** @param {object} schema */
export function compileSchema(schema) {
  // Ajv's style rules go beyond the standard; unknown keywords still fail the compilation.
  const ajv = new Ajv2020({ strictTypes: false });
  formats.default(ajv);
  return ajv.compile(schema);
}
