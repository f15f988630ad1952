// The reader's filters as a SPARQL query, to learn from and to build on.

import { state } from "fourw/state.js";
import { iso } from "fourw/time.js";
import { SUBJECT, textsOf } from "fourw/view.js";
import { plain, sought } from "fourw/words.js";

const FIGURES = "sem:hasActor|sem:hasPlace|(fw:mention|fw:detail)/fw:participant";

const text = (value) => JSON.stringify(value);
const iri = (value) => `<${value.replace(/[\s<>"{}|^`\\]/g, encodeURIComponent)}>`;
const time = (value) => `"${iso(value)}"^^xsd:dateTime`;

const figures = (who) => `?moment ${FIGURES} ${iri(who)} .`;
const action = (notation) => `?moment sem:eventType/skos:notation ${text(notation)} .`;
const subject = (name) => `?moment dcterms:subject/rdfs:label ${text(name)} .`;

function edgePatterns({ dashes, source, target }, { moments }) {
  if (dashes) return [figures(source.iri), figures(target.iri)];
  const end = (role, { group, iri: who }) =>
    group === "action"
      ? [action(moments[0]?.action.notation ?? ""), `FILTER NOT EXISTS { ?moment fw:${role} ?${role} }`]
      : [`?moment fw:${role} ${iri(who)} .`];
  return [...end("agent", source), ...end("patient", target)];
}

/** Each way in which a text writes these plain words, in small letters. */
function spellingsIn(written, words) {
  if (!plain(written).includes(words)) return [];
  const letters = [...written.toLowerCase()];
  const parts = letters.map(plain);
  const origins = parts.flatMap((part, place) => Array(part.length).fill(place));
  const whole = parts.join("");
  const found = [];
  for (let at = whole.indexOf(words); at >= 0 && words; at = whole.indexOf(words, at + 1)) {
    found.push(letters.slice(origins[at], origins[at + words.length - 1] + 1).join(""));
  }
  return found;
}

/** SPARQL cannot ignore accents as the page does, so the query lists each spelling that the page found. */
function search(wanted, { moments }, place) {
  const words = plain(wanted);
  const found = moments.flatMap(textsOf).flatMap((written) => spellingsIn(written, words));
  const spellings = new Set([wanted.toLowerCase(), ...found]);
  const tests = [...spellings].map((spelling) => `CONTAINS(LCASE(?text${place}), ${text(spelling)})`);
  return [
    `FILTER EXISTS { ?moment rdfs:label|dcterms:description|prov:wasDerivedFrom/sioc:content ?text${place} .`,
    `  FILTER(${tests.join(" || ")}) }`,
  ];
}

export function asSparql(view) {
  const { story, who, what, where, status } = state;
  const clauses = [
    who && ["Who acted, was acted on or was named", figures(who)],
    what && ["What", what.startsWith(SUBJECT) ? subject(what.slice(SUBJECT.length)) : action(what)],
    where && ["At this place or inside it", `?moment sem:hasPlace/schema:containedInPlace? ${iri(where)} .`],
    view.edge && ["The link chosen in the network", ...edgePatterns(view.edge, view)],
    [
      "Each moment, with its story, time and status",
      "?moment a fw:Moment ; rdfs:label ?headline ; fw:status ?status ;",
      "  sem:subEventOf/rdfs:label ?story ;",
      "  sem:hasBeginTimeStamp ?first_reported .",
    ],
    story && ["In this story", `FILTER(?story = ${text(story)})`],
    status && ["With this status", `FILTER(?status = ${text(status)})`],
    !Number.isNaN(view.since) && ["From this time, in UTC", `FILTER(?first_reported >= ${time(view.since)})`],
    !Number.isNaN(view.until) && ["Up to this time, in UTC", `FILTER(?first_reported <= ${time(view.until)})`],
    view.level.least && [
      view.level.label,
      "?moment fw:importance ?importance .",
      `FILTER(?importance >= ${view.level.least}e0)`,
    ],
    state.q.trim() && [
      "With these words in the headline or posts",
      ...sought(state.q).flatMap((word, place) => search(word, view, place + 1)),
    ],
  ];
  const body = clauses.filter(Boolean).flatMap(([comment, ...lines]) => [`# ${comment}`, ...lines]);
  return [
    "SELECT DISTINCT ?first_reported ?headline ?status ?story ?moment WHERE {",
    ...body.map((line) => `  ${line}`),
    "}",
    state.order === "newest" ? "ORDER BY DESC(?first_reported)" : "ORDER BY ?first_reported",
  ].join("\n");
}
