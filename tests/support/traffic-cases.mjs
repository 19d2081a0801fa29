// The rows of write-cases.mjs for traffic, and their part of its world.
import { ga4, ga4Period } from "./traffic-exports.mjs";
import { command } from "./writers.mjs";

const IN_CLIENT = ["--dir", "visited"];
/** An id is made from the figures. */
export const IMPORT_ID = "4d8864cf28d8";

export function addTraffic(box) {
  for (const month of ["06", "07", "08", "09"]) {
    const period = ga4Period(`2024${month}01`, `2024${month}30`);
    box.write(`visits-${month}.csv`, ga4(["Session source,Sessions", "claude.ai,3"], period));
  }
  box.accepts(["client", "new", "Visited", ...IN_CLIENT]);
  box.accepts(["traffic", "import", "visits-06.csv", "visits-07.csv", ...IN_CLIENT]);
}

export const TRAFFIC_READERS = { "traffic show": IN_CLIENT };

export const trafficCases = () => ({
  "traffic import": command(["traffic", "import", "visits-08.csv", "visits-09.csv", ...IN_CLIENT]),
  "traffic remove": command(["traffic", "remove", IMPORT_ID, ...IN_CLIENT]),
});
