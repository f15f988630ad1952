// The Save menu. Everything that it saves is made from what may be published.

import { edgeTable, momentTable } from "fourw/csv.js";
import { borrowing } from "fourw/data.js";
import { $, button, download, el } from "fourw/dom.js";
import { title } from "fourw/header.js";
import { draw } from "fourw/page.js";
import { asPng, asSvg, picture } from "fourw/picture.js";
import { update } from "fourw/state.js";
import { currentView } from "fourw/view.js";
import { count } from "fourw/words.js";

/** A server whose page shows more than may be published sets `fetch`, which gets the data that may be. */
export const published = {};

function drawn(name) {
  if (name !== "chart") update({ view: name });
  draw();
  return picture(name, currentView());
}

async function save(name, format, make) {
  const { moments, stories } = currentView();
  const held = moments.filter(({ status }) => status === "held").length;
  const stem = `${title(stories)} ${name}`.replace(/[^\p{L}\p{N}]+/gu, "-").toLowerCase();
  const work = () => make(currentView());
  $("save").open = false;
  $("save").firstElementChild.focus();
  try {
    const file = published.fetch ? borrowing(await published.fetch(), work) : work();
    draw();
    download(`${stem}.${format.toLowerCase()}`, await file);
    $("notice").textContent = held ? `Saved without ${count(held, "moment")} held for review.` : "";
  } catch (error) {
    $("notice").textContent = `Nothing was saved. ${error.message}`;
  }
}

/** Add a row to the menu. Each format has a function from the view to a file's contents. */
export function offer(name, formats) {
  const choice = ([format, make]) =>
    button({ "aria-label": `${name} as ${format}`, onclick: () => save(name, format, make) }, format);
  const choices = el("div", { class: "buttons" }, Object.entries(formats).map(choice));
  $("save-choices").append(
    el("div", { id: `save-${name.toLowerCase().replaceAll(" ", "-")}` }, el("span", {}, name), choices),
  );
}

const pictures = (name) => ({ SVG: () => asSvg(drawn(name)), PNG: () => asPng(drawn(name)) });

offer("Timeline", { ...pictures("chart"), CSV: momentTable });
offer("Network", { ...pictures("network"), CSV: edgeTable });
offer("Map", pictures("map"));

addEventListener("click", ({ target }) => {
  if (!$("save").contains(target)) $("save").open = false;
});
$("save").addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  $("save").open = false;
  $("save").firstElementChild.focus();
});
