// A query's answer, as a table whose rows lead to their moments.

import { csv } from "fourw/csv.js";
import { data } from "fourw/data.js";
import { $, button, download, el, fill, link } from "fourw/dom.js";
import { participantButton } from "fourw/evidence.js";
import { served } from "fourw/served/server.js";
import { isoInZone, zoneName } from "fourw/time.js";
import { goTo } from "fourw/view.js";
import { count, number } from "fourw/words.js";

const MOST_ROWS = 200;
const XSD = "http://www.w3.org/2001/XMLSchema#";
const NUMBERS = new Set(["integer", "decimal", "double", "float"].map((name) => XSD + name));

let table; // The columns shown, how many rows, and how to ask again.

const isTime = (term) => term.datatype === `${XSD}dateTime` && !Number.isNaN(Date.parse(term.value));
const valueOfTerm = ({ value }) => (typeof value === "string" ? value : JSON.stringify(value));

function cell(term) {
  if (!term) return "";
  const [value, moment, who] = [valueOfTerm(term), data.moment.get(term.value), data.participant.get(term.value)];
  if (moment) return button({ class: "name", title: moment.headline, onclick: () => goTo(moment) }, "Open");
  if (who) return participantButton(who);
  if (!isTime(term)) return term.type === "uri" ? link(value, value) : value;
  const time = Date.parse(value);
  return el("time", { datetime: value }, isoInZone(time).slice(0, 19).replace("T", " "));
}

function row(columns, terms) {
  const moment = columns.map((name) => data.moment.get(terms[name]?.value)).find(Boolean);
  const open = ({ target }) => target.closest("a, button") || getSelection().toString() || goTo(moment);
  return el(
    "tr",
    moment ? { class: "leads", onclick: open } : {},
    columns.map((name) =>
      el(
        "td",
        { class: terms[name]?.type === "literal" && terms[name].value.length > 32 && "long" },
        cell(terms[name]),
      ),
    ),
  );
}

export function showMessage(words, failed = false) {
  $("query-status").textContent = words;
  $("query-status").classList.toggle("failed", failed);
  $("results").hidden = $("results-csv").disabled = true;
}

/** Ask, and show a SELECT's rows, an ASK's answer or a graph's text, without the columns in `hidden`. Count any rows. */
export async function showResults(ask, hidden = []) {
  const response = await ask("");
  if (!response.headers.get("Content-Type").includes("sparql-results")) {
    fill($("results"), el("pre", {}, await response.text()));
    showMessage("The answer is a graph, in Turtle.");
    $("results").hidden = false;
    return;
  }
  const answer = await response.json();
  if ("boolean" in answer) return showMessage(answer.boolean ? "Yes." : "No.");
  const [columns, rows] = [answer.head.vars.filter((name) => !hidden.includes(name)), answer.results.bindings];
  table = { columns, shown: rows.length, ask };
  const cut = rows.length > MOST_ROWS ? `, of which the first ${number(MOST_ROWS)} are shown. The CSV has all` : "";
  showMessage(`${count(rows.length, "row")}${cut}. Times are in ${zoneName()}.`);
  const head = el(
    "tr",
    {},
    columns.map((name) => el("th", { scope: "col" }, name)),
  );
  const body = rows.slice(0, MOST_ROWS).map((terms) => row(columns, terms));
  fill($("results"), el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
  $("results").hidden = $("results-csv").disabled = !rows.length;
  return rows.length;
}

function field(term) {
  if (!term) return "";
  if (isTime(term)) return isoInZone(Date.parse(term.value));
  // A number that JavaScript would round, such as a post's id, stays text.
  const exact = NUMBERS.has(term.datatype) && Math.abs(term.value) <= Number.MAX_SAFE_INTEGER;
  return exact ? Number(term.value) : valueOfTerm(term);
}

$("results-csv").addEventListener("click", async () => {
  const { columns, shown, ask } = table;
  try {
    const rows = (await (await ask(served.published)).json()).results.bindings;
    download("results.csv", csv([columns, ...rows.map((terms) => columns.map((name) => field(terms[name])))]));
    const saved = `Saved ${count(rows.length, "row")}, leaving out what is held or retracted.`;
    $("notice").textContent = rows.length === shown ? "" : saved;
  } catch (error) {
    $("notice").textContent = `Nothing was saved, as only what may be published can be. ${error.message}`;
  }
});
