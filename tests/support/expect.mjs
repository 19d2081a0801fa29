// Comparisons that allow for the extra members which every JSON output may have.
import assert from "node:assert/strict";

export const rate = (count, of) => ({ count, of, rate: of ? count / of : null });

/** Asserts that `actual` has all that `expected` has. Lists must be of the same length. */
export function assertHas(actual, expected, pointer = "") {
  const shown = () => `${pointer} is ${JSON.stringify(actual)?.slice(0, 500)}`;
  if (expected === null || typeof expected !== "object") {
    const near = [actual, expected].every(Number.isFinite) && Math.abs(actual - expected) < 1e-9;
    if (!near && actual !== expected) assert.fail(`${shown()}, not ${JSON.stringify(expected)}`);
    return;
  }
  if (actual === null || typeof actual !== "object") assert.fail(`${shown()}, not a container`);
  if (Array.isArray(expected) && actual.length !== expected.length)
    assert.fail(`${shown()}, not a list of ${expected.length}`);
  for (const [key, value] of Object.entries(expected))
    assertHas(actual[key], value, `${pointer}/${key}`);
}

function sortRows(rows) {
  const name = ({ key, period, promptId }) =>
    JSON.stringify([Object.entries(key).sort(), period, promptId]);
  return Object.fromEntries(rows.map((row) => [name(row), row]));
}

/** As assertHas, for rows in any order. */
export function assertHasRows(actual, expected) {
  assert.ok(expected.length > 0);
  assert.equal(actual.length, expected.length);
  assertHas(sortRows(actual), sortRows(expected));
}
