// The form on which a journalist confirms how files will be read.

import { storyChoices } from "fourw/controls.js";
import { $, el, fill } from "fourw/dom.js";
import { HOUR, isoInZone, zoneName } from "fourw/time.js";
import { count, fieldName, shortened } from "fourw/words.js";

const NEAR = 6 * HOUR;
export const FIELDS = ["time", "text", "author", "id", "link"];
const DATE_ORDERS = [
  ["", "Automatic"],
  ["day-first", "Day first"],
  ["month-first", "Month first"],
];

const select = (name, label, choices) =>
  el(
    "label",
    {},
    label,
    el(
      "select",
      { name, "data-key": name },
      choices.map(([value, words]) => el("option", { value }, words)),
    ),
  );

const input = (name, label, placeholder) => el("label", {}, label, el("input", { name, placeholder }));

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

/** A fresh form. Its text fields are never drawn again, so that no letter typed in one is lost. */
export function startPreview() {
  fill(
    $("preview"),
    el("ul", { id: "preview-notes", class: "small" }),
    el("div", { id: "preview-columns", class: "fields" }),
    el(
      "div",
      { class: "fields" },
      input("timezone", "Zone of bare times", "City or offset"),
      select("date_order", "Dates like 03/04", DATE_ORDERS),
      input("encoding", "Encoding", "UTF-8"),
    ),
    el("div", { id: "preview-posts" }),
    el("label", { class: "agree" }, el("input", { type: "checkbox", name: "replace" }), el("span")),
    el(
      "div",
      { class: "fields" },
      select("story", "Put the posts in", [["", "A new story"], ...storyChoices()]),
      input("name", "Story name", "Optional"),
      el("button", { class: "primary", name: "build" }),
    ),
  );
}

/** Offer to add to the story on the screen if the posts are from about its time. */
export function suggestStory({ posts, replaces }, stories) {
  const [first, last] = [posts[0], posts.at(-1)].map((post) => Date.parse(post?.[0]));
  const [{ name, begin, end } = {}, other] = stories;
  if (!other && !replaces && first < end + NEAR && last > begin - NEAR) $("preview").elements.story.value = name;
}

/** Where the posts go. This needs no new reading of them. */
export function drawTarget({ replaces, problem, count: posts }) {
  const { story, name, replace, build } = $("preview").elements;
  story.parentElement.hidden = story.options.length === 1;
  name.parentElement.hidden = Boolean(story.value);
  replace.parentElement.hidden = Boolean(story.value) || !replaces;
  replace.value = replaces ?? "";
  replace.nextSibling.textContent = `Replace “${replaces}”, from a file like this, and keep its corrections. To keep both, name this one.`;
  build.disabled = Boolean(problem);
  build.textContent = problem ? "Build" : `${story.value ? "Add" : "Build from"} ${count(posts, "post")}`;
}

export function drawPreview(preview, columns) {
  const names = [["", "Automatic"], ...preview.columns.map((name) => [name, name])];
  const posts = {
    columns: [`Time (${zoneName()})`, "Author", "Text"],
    rows: preview.posts.map(([time, ...rest]) => [isoInZone(Date.parse(time)).slice(0, 19).replace("T", " "), ...rest]),
  };
  fill(
    $("preview-notes"),
    preview.notes.map((note) => el("li", {}, note)),
  );
  fill(
    $("preview-columns"),
    preview.columns.length > 0 && FIELDS.map((field) => select(field, `${fieldName(field)} column`, names)),
  );
  for (const list of $("preview-columns").querySelectorAll("select"))
    list.value = columns[list.name] ?? preview.mapping[list.name] ?? "";
  fill(
    $("preview-posts"),
    preview.problem
      ? preview.rows.length > 0 && table(preview, "The file's first rows")
      : table(posts, "Posts as they will be read"),
  );
  drawTarget(preview);
  $("preview").hidden = false;
}

/** What the form says. Only the columns that the journalist has picked override the reader's. */
export function choicesOf(columns) {
  const form = new FormData($("preview"));
  const given = ["timezone", "date_order", "encoding", "story", "name", "replace"].map((name) => [
    name,
    form.get(name)?.trim() || undefined,
  ]);
  return { ...Object.fromEntries(given), columns };
}
