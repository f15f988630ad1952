// What stands behind a moment: its status, counts, participants and posts.

import { corrections, isCorrected } from "fourw/corrections.js";
import { button, el, joined } from "fourw/dom.js";
import { quotation } from "fourw/post.js";
import { dateAndTime, format, zoneName } from "fourw/time.js";
import { goTo, showCard } from "fourw/view.js";
import { count, fieldName, marked, number, percent, STATUSES, support } from "fourw/words.js";

const ROLES = { agent: "Who", patient: "To whom", place: "Where", named: "Only named" };

const aside = (words) => el("small", {}, ` (${words})`);

export const facts = (rows) =>
  el(
    "dl",
    { class: "facts" },
    rows
      .filter(([, value]) => value?.length !== 0 && value != null)
      .map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
  );

export function participantButton(who) {
  const open = () => {
    showCard(who.iri);
    document.getElementById("card-name")?.focus();
  };
  return button({ class: "name", onclick: open }, who.name);
}

export function related(moments) {
  const open = (moment) => () => {
    goTo(moment);
    document.querySelector(".moment.chosen button").focus({ preventScroll: true });
  };
  return joined(
    moments.map((moment) => button({ class: "name", onclick: open(moment) }, marked(moment))),
    "; ",
  );
}

function participants(moment, wanted) {
  const named = ({ who, share }) =>
    el("span", {}, participantButton(who), share != null && aside(`${percent(share)} of posts`));
  return joined(moment.roles.filter(({ role }) => role === wanted).map(named), ", ");
}

export function posts(moment) {
  if (!moment.posts.length) return el("p", { class: "small" }, "The posts are not included in this page.");
  const whole = moment.posts.length >= moment.postCount;
  return [
    el(
      "h5",
      {},
      whole ? count(moment.posts.length, "post") : `${moment.posts.length} of the ${number(moment.postCount)} posts`,
    ),
    moment.posts.map((post) => quotation(post, moment)),
  ];
}

export function evidence(moment) {
  const { begin, lastPosted, venue } = moment;
  const last =
    format(begin, "date") === format(lastPosted, "date") ? format(lastPosted, "second") : dateAndTime(lastPosted);
  const reported = [
    ["What", moment.action?.label],
    ...Object.entries(ROLES).map(([role, words]) => [words, participants(moment, role)]),
    ["Story's venue", venue && [venue.name, aside("not reported for this moment")]],
    ...moment.details.map(([name, value]) => [fieldName(name), String(value)]),
    ["Followed", related(moment.follows)],
    ["Led to", related(moment.leadsTo)],
    ["Revises", related(moment.revises ? [moment.revises] : [])],
    ["Figure for", related(moment.incident ? [moment.incident] : [])],
    ["Revised by", related(moment.revisedBy)],
    ["Subjects", moment.concepts.join(", ")],
    ["Words that surged", moment.keywords.join(", ")],
    ["First reported", [dateAndTime(begin, "second"), aside(zoneName())]],
    ["Last post", last],
  ];
  const certainty = [
    ["Status", [el("strong", {}, `${STATUSES[moment.status][0]}. `), STATUSES[moment.status][1]]],
    ["Rests on", [support(moment), moment.accountCount == null && aside("number of accounts unknown")]],
    ["Confidence", [percent(moment.confidence), aside("agreement among posts, not truth")]],
  ];
  return el(
    "div",
    { class: "evidence" },
    el("h5", {}, isCorrected(moment) ? "As corrected by a journalist" : "What people reported"),
    facts(reported),
    el("h5", {}, "How sure it is"),
    facts(moment.postCount ? certainty : certainty.slice(0, 1)), // A withdrawn report has only its status.
    corrections("moment", moment),
    posts(moment),
  );
}
