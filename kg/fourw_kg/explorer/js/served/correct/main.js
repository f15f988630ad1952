// Correcting from the page: the buttons on moments and participants, the queue, and the list of corrections.

import { tools } from "fourw/corrections.js";
import { data } from "fourw/data.js";
import { $, button, el } from "fourw/dom.js";
import { parts, tabs } from "fourw/page.js";
import { attempt, fetched, show, undoButton } from "fourw/served/correct/dialog.js";
import { addMoment, momentButtons } from "fourw/served/correct/moments.js";
import { participantButtons } from "fourw/served/correct/participants.js";
import { drawQueue } from "fourw/served/correct/queue.js";
import { manage } from "fourw/served/correct/story.js";
import { served } from "fourw/served/server.js";
import { dateAndTime } from "fourw/time.js";
import { currentView } from "fourw/view.js";

function listed({ number, made, story, target, change, note, problem }) {
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("strong", { dir: "auto" }, target),
      el("p", { dir: "auto" }, `${change}.`, note && ` Note: ${note}`),
      problem && el("p", { class: "problem" }, `Not applied. ${problem}`),
      el("small", {}, `${number} · ${dateAndTime(Date.parse(made))} · ${story}`),
    ),
    undoButton(number),
  );
}

async function history() {
  const rows = (await fetched("")).reverse();
  show(
    "Corrections",
    el("p", {}, "To correct a moment, open its evidence. To correct a participant, choose their name."),
    data.stories.length > 0 && button({ onclick: () => attempt(addMoment) }, "Add a moment from a post"),
    rows.length ? el("ul", { class: "history" }, rows.map(listed)) : el("p", { class: "small" }, "None has been made."),
  );
}

// This runs before the page is first drawn.
tabs.get("review").hidden = !served.writeKey;
if (served.writeKey) {
  parts.push(drawQueue, ({ stories }) => $("manage").toggleAttribute("hidden", stories.length !== 1));
  $("manage").addEventListener("click", () => manage(currentView().stories[0]));
  Object.assign(tools, { moment: momentButtons, participant: participantButtons });
  $("corrections").hidden = false;
  $("corrections").addEventListener("click", () => attempt(history));
  $("correct-close").addEventListener("click", () => $("correct").close());
}
