// What became of a disputed report, in order.

import { el } from "fourw/dom.js";
import { related } from "fourw/evidence.js";
import { format, iso } from "fourw/time.js";
import { capitalised, count } from "fourw/words.js";

export function history(moment) {
  const denial = moment.posts.find((post) => post.denies);
  if (!moment.history.length && !denial) return null;
  const turn = ({ time, kind, voices, source }) => [
    time,
    `${capitalised(kind)} by ${count(voices, "voice")}${source ? `, citing ${source}` : ""}`,
  ];
  const turns = [
    ...(moment.history.length
      ? moment.history.map(turn)
      : [
          [moment.begin, "Reported"],
          [denial.time, "Denied"],
        ]),
    ...moment.revisedBy.map((later) => [later.begin, ["Revised: ", related([later])]]),
    ...moment.corrections
      .filter(({ kind }) => ["confirm", "retract"].includes(kind))
      .map(({ time, summary }) => [time, `${summary} by a journalist`]),
  ];
  const day = (time) => (format(time, "date") === format(moment.begin, "date") ? "" : `${format(time, "date")}, `);
  return el(
    "ol",
    { class: "turns", "aria-label": "What became of this report" },
    turns
      .sort(([one], [other]) => one - other)
      .map(([time, words]) =>
        el("li", {}, el("time", { datetime: iso(time) }, day(time), format(time, "minute")), " ", words),
      ),
  );
}
