// Posts per unit of time, in as many bins as the chart has room for.

import { DAY, HOUR, MINUTE, roundStep, SECOND } from "fourw/time.js";

const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
];

/** Bins of a minute or more are shown as counted, since an average would hide a short burst in a long bin. */
function unitOf(step) {
  const [name, length] = UNITS.find(([, unit]) => step % unit === 0) ?? ["minute", step];
  return step === length ? name : `${step / length} ${name}s`;
}

/** The rate of posts in each bin of the period, and the unit of time that it is given per. */
export function rates(stories, from, to, most) {
  const within = stories.filter((story) => story.begin <= to && story.end >= from);
  const finest = Math.max(SECOND, ...within.map((story) => story.volume.step));
  let counts = [];
  let [step, start] = [0, 0];
  // A thin stream in narrow bins is only noise, so widen them until a typical one holds a few posts.
  for (let bins = most; bins >= most / 4; bins /= 2) {
    step = Math.ceil(roundStep((to - from) / bins) / finest) * finest;
    start = Math.floor(from / step) * step;
    counts = new Array(Math.ceil((to - start) / step)).fill(0);
    for (const { volume } of within) {
      volume.times.forEach((time, index) => {
        const bin = Math.floor((time - start) / step);
        if (bin >= 0 && bin < counts.length) counts[bin] += volume.counts[index];
      });
    }
    if (counts.reduce((sum, count) => sum + count, 0) >= 10 * counts.filter(Boolean).length) break;
  }
  return { unit: unitOf(step), step, start, values: counts.map((count) => count * Math.max(1, MINUTE / step)) };
}

/** A round number, such that two to four of them reach the highest value. */
export function gridStep(highest) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  return [1, 2, 5, 10].map((digit) => digit * power).find((step) => step * 4.5 >= highest);
}
