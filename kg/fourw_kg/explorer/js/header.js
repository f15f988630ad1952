// The title, the line below it, the stories' notes, and how the stories were made.

import { $, el, fill } from "fourw/dom.js";
import { format, period, zone, zoneName } from "fourw/time.js";
import { changeDetector } from "fourw/view.js";
import { count } from "fourw/words.js";

const changed = changeDetector();

export const extent = (stories) => [
  Math.min(...stories.map((story) => story.begin)),
  Math.max(...stories.map((story) => story.end)),
];

export function title(stories) {
  if (stories.length === 1) return stories[0].title;
  return stories.length ? count(stories.length, "story", "stories") : "No stories yet";
}

function standfirst(stories) {
  if (!stories.length) return "Once there is a story, its timeline will appear here.";
  const posts = stories.reduce((sum, story) => sum + story.postCount, 0);
  return `Who did what, where and when, according to ${count(posts, "post")} from ${period(...extent(stories))} (${zoneName()}).`;
}

function method({ name, inputs, version, built, domain }) {
  const source = inputs.length ? ` from ${inputs.join(", ")}` : "";
  return el(
    "li",
    {},
    `${name}: built${source} on ${format(built, "date")} by fourw ${version}, with the ${domain} domain.`,
  );
}

export function drawHeader({ stories }) {
  if (!changed(stories[0], stories.length, zone())) return;
  document.title = `${title(stories)} · fourw`;
  $("title").textContent = title(stories);
  $("standfirst").textContent = standfirst(stories);
  const notes = stories.flatMap((story) =>
    story.notes.map((note) => el("li", {}, stories.length > 1 && `${story.title}: `, note)),
  );
  const folded = el("details", {}, el("summary", {}, `${notes.length} notes on these stories`), el("ul", {}, notes));
  fill($("notes"), notes.length > 2 ? el("li", {}, folded) : notes);
  fill($("method"), stories.map(method));
}
