// The forms that correct a participant.

import { data } from "fourw/data.js";
import { $, button, el } from "fourw/dom.js";
import { ask, field, input, select } from "fourw/served/correct/dialog.js";
import { update } from "fourw/state.js";
import { fieldName, KINDS } from "fourw/words.js";

const storiesOf = (who) => data.stories.filter(({ participants }) => participants.includes(who));

function others(who) {
  const where = (other) =>
    data.stories.length > 1
      ? storiesOf(other)
          .slice(0, 2)
          .map(({ title }) => title)
          .join(", ")
      : "";
  const options = data.participants
    .filter((other) => other !== who)
    .map((other) => [other.iri, other.name + (where(other) && ` (${where(other)})`)])
    .sort(([, one], [, other]) => one.localeCompare(other));
  return Object.assign(select("value", [["", "Choose…"], ...options]), { required: true });
}

const kinds = () => ["person", "organisation", "place", "unknown"].map((kind) => [kind, KINDS[kind]]);

const FORMS = {
  rename: (who) => field("Name", input("value", who.name, { required: true })),
  retype: (who) => field("Kind", select("value", kinds(), who.kind)),
  merge: (who) => field("Is the same as", others(who), "whose name is kept"),
  relink: (who) =>
    field("Link", input("value", who.article ?? who.wikidata), "an article's address or a Wikidata id; empty unlinks"),
  reject: () => el("p", {}, "This name is no participant. Its moments stay, without it."),
};

function follow({ iri }) {
  update({ who: iri ?? "", link: "" }, { replace: true });
  ($("card").hidden ? $("corrections") : $("card-name")).focus();
}

function correct(kind, who) {
  const stories = storiesOf(who).map(({ name, title }) => [name, title]);
  // A name and a kind hold throughout the archive, but a namesake may be wrong in one story alone.
  const scoped = stories.length > 1 && !["rename", "retype"].includes(kind);
  ask({
    title: `${fieldName(kind)} this participant`,
    about: el("p", { class: "target", dir: "auto" }, who.name),
    fields: [FORMS[kind](who), scoped && field("In", select("story", [["", "Every story"], ...stories]))],
    submit: fieldName(kind),
    read: ({ value, story }) => [
      "/participant",
      { kind, participant: who.iri, value: value?.value, story: story?.value || null },
    ],
    after: follow,
  });
}

export const participantButtons = (who) =>
  Object.keys(FORMS).map((kind) => button({ "data-key": kind, onclick: () => correct(kind, who) }, fieldName(kind)));
