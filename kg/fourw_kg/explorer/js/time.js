// Times, in the zone that the reader has chosen.

import { data } from "fourw/data.js";
import { state } from "fourw/state.js";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const HOURS = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const STYLES = {
  minute: HOURS,
  second: { ...HOURS, second: "2-digit" },
  day: { day: "numeric", month: "short" },
  date: { day: "numeric", month: "long", year: "numeric" },
  weekday: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  month: { month: "short", year: "numeric" },
  offset: { timeZoneName: "longOffset" },
};

const zones = new Map();

/** The zone that is chosen or was saved with the page, or else the reader's own, as when the browser does not know it. */
export function zone() {
  const wanted = state.tz || (data.timezone ?? "");
  if (!zones.has(wanted)) {
    try {
      new Intl.DateTimeFormat("en-GB", { timeZone: wanted });
      zones.set(wanted, wanted);
    } catch {
      zones.set(wanted, new Intl.DateTimeFormat().resolvedOptions().timeZone);
    }
  }
  return zones.get(wanted);
}

export const zoneName = (name = zone()) => name.replaceAll("_", " ");

const formats = new Map();

export function format(time, style) {
  const key = `${zone()} ${style}`;
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat("en-GB", { ...STYLES[style], timeZone: zone() }));
  return formats.get(key).format(time);
}

/** How far the zone's clocks are ahead of UTC at that time. */
export function offset(time) {
  const [, sign, hours, minutes] = format(time, "offset").match(/GMT([+−-])(\d\d):(\d\d)/) ?? ["", "+", 0, 0];
  return (sign === "+" ? 1 : -1) * (hours * HOUR + minutes * MINUTE);
}

export const iso = (time) => new Date(time).toISOString().replace(".000", "");

export function isoInZone(time) {
  const ahead = offset(time);
  return `${iso(time + ahead).slice(0, 19)}${ahead < 0 ? "-" : "+"}${iso(Math.abs(ahead)).slice(11, 16)}`;
}

export const dateAndTime = (time, style = "minute") => `${format(time, "date")}, ${format(time, style)}`;

export function period(from, to) {
  if (to - from > 7 * DAY) return `${format(from, "date")} to ${format(to, "date")}`;
  const style = to - from < 10 * MINUTE ? "second" : "minute";
  const sameDay = format(from, "date") === format(to, "date");
  return `${dateAndTime(from, style)} to ${sameDay ? format(to, style) : dateAndTime(to, style)}`;
}

const ROUND_STEPS = [
  ...[5, 10, 30].map((seconds) => seconds * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE),
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR),
  ...[1, 2, 7, 14].map((days) => days * DAY),
];

/** The shortest round length of time that is at least this long. */
export const roundStep = (least) => ROUND_STEPS.find((step) => step >= least) ?? Math.ceil(least / DAY) * DAY;

function monthTicks(from, to, least) {
  const wanted = least / (31 * DAY);
  const months = [1, 2, 3, 6].find((step) => step >= wanted) ?? 12 * Math.ceil(wanted / 12);
  const year = new Date(from).getUTCFullYear();
  const found = [];
  for (let month = 0; Date.UTC(year, month) <= to + DAY; month += months) found.push(Date.UTC(year, month));
  return found;
}

/** At most about `most` round times on the zone's clock, each with its label. */
export function ticks(from, to, most) {
  const least = (to - from) / most;
  const step = roundStep(least);
  const monthly = step > 14 * DAY;
  const clock = monthly ? monthTicks(from, to, least) : [];
  const [behind, ahead] = [offset(from), offset(to)].sort((one, other) => one - other);
  for (let at = Math.ceil((from + behind) / step) * step; !monthly && at <= to + ahead; at += step) clock.push(at);
  const style = (at) => (monthly ? "month" : at % DAY === 0 ? "day" : step < MINUTE ? "second" : "minute");
  return clock
    .map((at) => ({ at, time: at - offset(at - offset(at)) }))
    .filter(({ at, time }) => time >= from && time <= to && time + offset(time) === at)
    .map(({ at, time }) => ({ time, label: format(time, style(at)) }));
}
