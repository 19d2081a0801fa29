// An agency's year: five clients, each with twelve cycles of 720 answers reviewed for five subjects.
import * as bench from "./measure.mjs";
import { makeRun, serve } from "./workbench-run.mjs";

const MOST_SECONDS = 1;
const MOST_SHARE = 0.5;

/** @param {string} folder */
export async function measureAgency(folder) {
  for (let client = 0; client < 5; client++)
    for (let month = 0; month < 12; month++) {
      const previous = month ? `${folder}/c${client}/m${month - 1}` : undefined;
      makeRun(`${folder}/c${client}/m${month}`, { count: 720, reviewed: 720, month, previous });
    }
  const output = `${folder}.out`;
  const trend = [bench.GEOLOOP, "trend", `${folder}/c0/m11`, "--out", output];
  const [first] = bench.measureSideBySide({ "geoloop trend": trend }, 1, { output });
  const [again] = bench.measureSideBySide({ "geoloop trend, again": trend }, 3, { output });
  const waits = [first, again];
  const { server, request } = await serve(folder);
  // Another client's, whose cycles have no summaries yet.
  const run = /href="(\/run\/[^"]*c1[^"]*m11)\/?"/.exec(await request("/"))?.[1];
  const pages = {
    Home: "/",
    Overview: `${run}/`,
    Answers: `${run}/answers`,
    Report: `${run}/report`,
    "Report again": `${run}/report`,
    Trend: `${run}/trend`,
  };
  for (const [name, path] of Object.entries(pages)) {
    const start = performance.now();
    await request(path);
    waits.push({ name, seconds: (performance.now() - start) / 1000, megabytes: NaN });
  }
  server.kill();
  console.log("\nAn agency's year");
  for (const { name, seconds } of waits)
    bench.printTarget(
      `${name}: ${seconds.toFixed(2)} s`,
      `under ${MOST_SECONDS} s`,
      seconds < MOST_SECONDS,
    );
  const share = again.seconds / first.seconds;
  bench.printTarget(
    `With summaries, the trend takes ${share.toFixed(2)} of its first time`,
    `under ${MOST_SHARE}`,
    share < MOST_SHARE,
  );
}
