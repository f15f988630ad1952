// Draws every part of the page from the current view.

import { drawCard } from "fourw/card.js";
import { drawChart } from "fourw/chart.js";
import { drawControls } from "fourw/controls.js";
import { data } from "fourw/data.js";
import { $, isWide } from "fourw/dom.js";
import { drawFeed } from "fourw/feed.js";
import { drawHeader } from "fourw/header.js";
import { drawMap } from "fourw/map.js";
import { drawNetwork } from "fourw/network.js";
import { state, update } from "fourw/state.js";
import { currentView } from "fourw/view.js";

const tabs = new Map([...$("views").children].map((tab) => [tab.dataset.view, tab]));

export const parts = [drawHeader, drawControls, drawChart, drawCard, drawFeed, drawNetwork, drawMap];

/** A wide screen has the timeline beside one other view. A narrow one has one view at a time. */
function drawTabs() {
  const isInStory = (moment) => !state.story || moment.story.name === state.story;
  const mapped = data.moments.some((moment) => moment.mapped.length && isInStory(moment));
  tabs.get("map").hidden = $("save-map").hidden = !mapped;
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

for (const [name, tab] of tabs) {
  tab.addEventListener("click", () => {
    // From deep in the timeline, a shorter view in its place would be scrolled out of sight.
    if (!isWide()) scrollBy(0, Math.min(0, $("columns").getBoundingClientRect().top));
    update({ view: name === "timeline" ? "" : name });
  });
}
