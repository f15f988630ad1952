// What a journalist has changed about a moment or participant.

import { el } from "fourw/dom.js";
import { dateAndTime } from "fourw/time.js";

/** For each kind of thing, the buttons that correct it. Only a server that allows writing adds any. */
export const tools = {};

/** Whether a moment says what a journalist wrote, which its posts may not. */
export const isCorrected = (moment) =>
  moment.corrections.some(({ kind }) => ["add", "edit", "reassign"].includes(kind));

export function corrections(kind, thing) {
  const made = ({ summary, note, time }) =>
    el("li", { dir: "auto" }, summary, el("small", {}, ` (${dateAndTime(time)})`), note && `: ${note}`);
  return [
    thing.corrections.length > 0 &&
      el("ul", { class: "corrections", "aria-label": "Corrections by a journalist" }, thing.corrections.map(made)),
    tools[kind] &&
      el("div", { class: "bar correcting", role: "group", "aria-label": "Correct it" }, tools[kind](thing)),
  ];
}
