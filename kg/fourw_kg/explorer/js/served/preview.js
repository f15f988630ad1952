// The form on which a journalist confirms how a file will be read.

import { $, el, fill } from "fourw/dom.js";
import { count, fieldName, shortened } from "fourw/words.js";

const FIELDS = ["time", "text", "author", "id", "link"];
const DATE_ORDERS = [
  ["", "Automatic"],
  ["day-first", "Day first"],
  ["month-first", "Month first"],
];

function select(name, label, choices, chosen) {
  const options = choices.map(([value, words]) => el("option", { value, selected: value === (chosen ?? "") }, words));
  return el("label", {}, label, el("select", { name, "data-key": name }, options));
}

const input = (name, label, value, placeholder) =>
  el("label", {}, label, el("input", { name, value, placeholder, "data-key": name }));

const replacing = (story, choices) =>
  el(
    "label",
    { class: "agree" },
    el("input", {
      type: "checkbox",
      name: "replace",
      value: story,
      checked: choices.replace === story,
      "data-key": "replace",
    }),
    `Replace “${story}”, from a file like this, and keep its corrections. To keep both, name this one.`,
  );

function table({ columns, rows }, label) {
  const head = el(
    "tr",
    {},
    columns.map((name) => el("th", { scope: "col" }, name || "(no name)")),
  );
  const body = rows.map((row) =>
    el(
      "tr",
      {},
      row.map((value) => el("td", {}, shortened(value ?? "", 140))),
    ),
  );
  const grid = el("table", {}, el("thead", {}, head), el("tbody", {}, body));
  return el("div", { class: "sample", role: "region", "aria-label": label, tabindex: 0 }, grid);
}

export function drawPreview(preview, choices) {
  const columns = [["", "Automatic"], ...preview.columns.map((name) => [name, name])];
  const column = (field) =>
    select(field, `${fieldName(field)} column`, columns, choices.columns[field] ?? preview.mapping[field]);
  const posts = { columns: ["Time (UTC)", "Author", "Text"], rows: preview.posts };
  fill(
    $("preview"),
    el(
      "ul",
      { class: "small" },
      preview.notes.map((note) => el("li", {}, note)),
    ),
    el(
      "div",
      { class: "fields" },
      preview.columns.length > 0 && FIELDS.map(column),
      input("timezone", "Zone of bare times", choices.timezone, "UTC"),
      select("date_order", "Dates like 03/04", DATE_ORDERS, choices.date_order),
      input("encoding", "Encoding", choices.encoding, "UTF-8"),
    ),
    preview.problem
      ? preview.rows.length > 0 && table(preview, "The file's first rows")
      : table(posts, "Posts as they will be read"),
    preview.replaces && replacing(preview.replaces, choices),
    el(
      "div",
      { class: "fields" },
      input("name", "Story name", choices.name, "From the file's name"),
      el(
        "button",
        { class: "primary", disabled: Boolean(preview.problem) },
        preview.problem ? "Build" : `Build from ${count(preview.count, "post")}`,
      ),
    ),
  );
  $("preview").hidden = false;
}

/** The choices with one field of the form changed. Only columns that the journalist picks override the reader's. */
export function changedChoices(choices, { name, value, checked }) {
  if (name === "replace") return { ...choices, replace: checked ? value : undefined };
  if (!FIELDS.includes(name)) return { ...choices, [name]: value.trim() || undefined };
  return { ...choices, columns: { ...choices.columns, [name]: value || undefined } };
}
