// Draws every part of the page from the current view.

import { drawCard } from "fourw/card.js";
import { drawChart } from "fourw/chart.js";
import { drawControls } from "fourw/controls.js";
import { data } from "fourw/data.js";
import { $, isWide } from "fourw/dom.js";
import { drawFeed } from "fourw/feed.js";
import { drawFigures, hasFigure } from "fourw/figures.js";
import { drawFound } from "fourw/found.js";
import { drawHeader } from "fourw/header.js";
import { drawMap } from "fourw/map.js";
import { drawNetwork } from "fourw/network.js";
import { state, update } from "fourw/state.js";
import { currentView } from "fourw/view.js";

export const tabs = new Map([...$("views").children].map((tab) => [tab.dataset.view, tab]));

export const parts = [
  drawHeader,
  drawControls,
  drawChart,
  drawCard,
  drawFeed,
  drawFound,
  drawNetwork,
  drawMap,
  drawFigures,
];

/** A wide screen has the timeline beside one other view. A narrow one has one view at a time. */
function drawTabs() {
  const isInStory = (moment) => !state.story || moment.story.name === state.story;
  const mapped = data.moments.some((moment) => moment.mapped.length && isInStory(moment));
  tabs.get("map").hidden = $("save-map").hidden = !mapped;
  tabs.get("figures").hidden = !data.moments.some((moment) => hasFigure(moment) && isInStory(moment));
  const wide = isWide();
  const asked = tabs.get(state.view)?.hidden === false ? state.view : "timeline";
  const open = wide && asked === "timeline" ? "network" : asked;
  for (const [name, tab] of tabs) {
    tab.setAttribute("aria-current", name === open);
    $(name).hidden = name !== open && !(wide && name === "timeline");
  }
}

export function draw() {
  const view = currentView();
  document.documentElement.dataset.theme = state.theme;
  document.body.classList.toggle("no-stories", !data.stories.length);
  drawTabs();
  for (const part of parts) part(view);
}

/** The keyboard goes to the view too, or it would have the whole timeline to pass through. */
function open(name) {
  // From deep in the timeline, a shorter view in its place would be scrolled out of sight.
  if (!isWide()) scrollBy(0, Math.min(0, $("columns").getBoundingClientRect().top));
  update({ view: name === "timeline" ? "" : name });
  $(name).tabIndex = -1;
  ($(name).querySelector(".chosen .headline[tabindex]") ?? $(name)).focus({ preventScroll: true });
}

for (const [name, tab] of tabs) tab.addEventListener("click", () => open(name));
$("skip").addEventListener("click", () => {
  open("network");
  $("columns").scrollIntoView();
});

// In an article's frame the moments come first, and the chart waits until it is asked for. A notebook has room for all.
document.body.classList.toggle("embedded", window !== top && location.href !== "about:srcdoc");
$("unfold").addEventListener("click", () => {
  $("unfold").ariaExpanded = document.body.classList.toggle("unfolded");
});
