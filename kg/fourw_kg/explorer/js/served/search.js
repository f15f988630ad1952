// Searching all of the saved posts, and not only the moments' samples.

import { data } from "fourw/data.js";
import { $, button, el, fill } from "fourw/dom.js";
import { quotation } from "fourw/post.js";
import { request } from "fourw/served/server.js";
import { state } from "fourw/state.js";
import { iso, zone } from "fourw/time.js";
import { changeDetector } from "fourw/view.js";
import { count } from "fourw/words.js";

const [FIRST, MOST] = [20, 2000];
const PAUSE = 250; // Milliseconds without a letter typed.

const changed = changeDetector();
let [timer, running] = [];

export const findPosts = async (asked, options) =>
  (await request(`explorer/posts?${new URLSearchParams(asked)}`, options)).json();

async function show(asked, signal) {
  try {
    const { count: all, posts } = await findPosts(asked, { signal });
    const more = () => show({ ...asked, limit: Math.min(MOST, 5 * asked.limit) }, signal);
    fill(
      $("found"),
      el("h3", {}, `Of all the saved posts, ${count(all, "has", "have")} these words`),
      posts.map((post) => quotation({ ...post, time: Date.parse(post.time) })),
      posts.length < Math.min(all, MOST) &&
        button({ class: "more", "data-key": "more", onclick: more }, "Show more posts"),
    );
  } catch (error) {
    if (!signal.aborted) fill($("found"), el("p", { class: "small" }, `The posts were not searched. ${error.message}`));
  }
}

export function searchPosts({ since, until }) {
  const text = state.q.trim();
  if (!changed(text, state.story, since, until, zone(), data)) return;
  clearTimeout(timer);
  running?.abort();
  running = new AbortController();
  const period = Object.entries({ since, until }).flatMap(([end, time]) =>
    Number.isNaN(time) ? [] : [[end, iso(time)]],
  );
  const asked = { text, story: state.story, limit: FIRST, ...Object.fromEntries(period) };
  if (text) timer = setTimeout(show, PAUSE, asked, running.signal);
  else fill($("found"));
}
