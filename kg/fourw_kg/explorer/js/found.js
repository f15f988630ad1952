// Says what a search has looked through. A server that has all the posts lists those that match instead.

import { $, el, fill } from "fourw/dom.js";
import { state } from "fourw/state.js";

export const wider = {};

export function drawFound(view) {
  if (wider.search) return wider.search(view);
  const words = "Only the headlines and this page's sample of the posts were searched.";
  fill($("found"), state.q.trim() && el("p", { class: "small" }, words));
}
