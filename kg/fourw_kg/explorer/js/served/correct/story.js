// The forms that retitle or remove a story.

import { $, button, el } from "fourw/dom.js";
import { ask, attempt, fetched, field, input, show } from "fourw/served/correct/dialog.js";
import { refresh } from "fourw/served/live.js";
import { NO_FILTERS, update } from "fourw/state.js";
import { count } from "fourw/words.js";

function remove({ name, title, postCount }) {
  const go = async () => {
    await fetched(`/story?${new URLSearchParams({ name })}`, { method: "DELETE" });
    $("correct").close();
    update({ ...NO_FILTERS, level: "", moment: "" });
    await refresh();
  };
  show(
    "Remove this story",
    el("p", { class: "target", dir: "auto" }, title),
    el("p", {}, `This deletes its ${count(postCount, "saved post")} and its corrections. It cannot be undone.`),
    button({ onclick: () => $("correct").close() }, "Keep it"),
    button({ class: "primary", onclick: () => attempt(go) }, "Remove it for good"),
  );
}

export function manage(story) {
  ask({
    title: "This story",
    fields: field("Title", input("title", story.title), `commands and queries know it as ${story.name}`),
    submit: "Retitle",
    read: ({ title }) => ["/title", { story: story.name, title: title.value }],
    after: () => $("manage").focus(),
  });
  $("correct-body").append(button({ class: "quiet", onclick: () => remove(story) }, "Remove this story…"));
}
