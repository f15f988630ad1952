// A post as it is quoted: always with its author, time and link, where they are known.

import { el, isWebAddress, joined, link } from "fourw/dom.js";
import { format, iso } from "fourw/time.js";

function byline({ author, time, link: address }, moment) {
  const day = moment && format(time, "date") === format(moment.begin, "date") ? "" : `${format(time, "day")}, `;
  return joined(
    [
      author ? el("bdi", { class: "author" }, `@${author}`) : "Author unknown",
      el("time", { datetime: iso(time) }, day + format(time, "second")),
      isWebAddress(address) && link(address, "Open post"),
    ],
    " · ",
  );
}

export const quotation = (post, moment, text = post.text) =>
  el(
    "figure",
    { class: "post" },
    post.denies && el("span", { class: "badge" }, "Disputes this"),
    el("blockquote", { dir: "auto" }, text),
    el("figcaption", {}, byline(post, moment)),
  );

/** The posts that the moment's summary quotes, less the addresses that they end with. */
export function summary(moment, most = Infinity) {
  const quoted = moment.posts.filter((post) => post.quoted).slice(0, most);
  if (quoted.length)
    return quoted.map((post) => quotation(post, moment, post.text.replace(/(\s+https?:\S+)+\s*$/, "")));
  return moment.summary && el("figure", { class: "post" }, el("blockquote", { dir: "auto" }, moment.summary));
}
