// The view as tables.

import { actionsOf, weigh } from "fourw/subgraph.js";
import { isoInZone } from "fourw/time.js";
import { printable } from "fourw/words.js";

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function cell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${printable(value)
    .replace(/^\s*[=+\-@]/, "'$&")
    .replaceAll('"', '""')}"`;
}

/** The byte-order mark is how Excel knows UTF-8. */
export const csv = (rows) =>
  new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });

function table(columns, items) {
  return csv([Object.keys(columns), ...items.map((item) => Object.values(columns).map((value) => value(item)))]);
}

const having = (wanted) => (moment) =>
  moment.roles
    .filter(({ role }) => role === wanted)
    .map(({ who }) => who.name)
    .join("; ");

const MOMENT_COLUMNS = {
  story: (moment) => moment.story.name,
  first_reported: (moment) => isoInZone(moment.begin),
  headline: (moment) => moment.headline,
  status: (moment) => moment.status,
  action: (moment) => moment.action?.notation,
  agent: having("agent"),
  patient: having("patient"),
  places: (moment) => moment.places.map((place) => place.name).join("; "),
  named: having("named"),
  posts: (moment) => moment.postCount,
  accounts: (moment) => moment.accountCount,
  confidence: (moment) => moment.confidence,
  importance: (moment) => moment.importance,
  summary: (moment) => moment.summary,
  moment: (moment) => moment.iri,
};

export const momentTable = ({ moments }) => table(MOMENT_COLUMNS, moments);

export function edgeTable({ moments }) {
  const columns = {
    source: ({ part }) => part.source.label,
    source_kind: ({ part }) => part.source.group,
    relation: ({ part }) => part.kind,
    actions: (edge) => (edge.part.dashes ? "" : actionsOf(edge.moments).join("; ")),
    target: ({ part }) => part.target.label,
    target_kind: ({ part }) => part.target.group,
    moments: (edge) => edge.moments.length,
    statuses: (edge) => [...new Set(edge.moments.map(({ status }) => status))].sort().join("; "),
  };
  return table(columns, weigh(moments).edges);
}
