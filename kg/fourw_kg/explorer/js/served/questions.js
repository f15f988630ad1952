// The named questions, with their blanks filled in from the view so that one click answers.

import { data } from "fourw/data.js";
import { $, button, el, fill, joined } from "fourw/dom.js";
import { shownRange } from "fourw/range.js";
import { served } from "fourw/served/server.js";
import { state } from "fourw/state.js";
import { actionsOf } from "fourw/subgraph.js";
import { isoInZone, zone } from "fourw/time.js";
import { changeDetector, currentView } from "fourw/view.js";
import { fieldName } from "fourw/words.js";

const momentChanged = changeDetector();

function suggestions() {
  const view = currentView();
  const [since, until] = shownRange(view).map(isoInZone);
  const moment = view.chosen ?? [...view.moments].sort((one, other) => other.importance - one.importance)[0];
  const figuring = [...data.participants].sort((one, other) => other.moments.length - one.moments.length);
  const who = data.participant.get(state.who) ?? moment?.roles[0]?.who ?? figuring[0];
  const other = figuring.find((participant) => participant !== who);
  const value = [who, ...figuring].find((participant) => participant?.attributes.length)?.attributes[0].value;
  const blanks = {
    since,
    until,
    moment: moment?.iri,
    who: who?.name,
    other: other?.name,
    having: value ?? who?.name,
    after: moment?.iri,
  };
  return { required: blanks, always: { story: state.story, timezone: zone() } };
}

/** The actions of the story that the question is about. */
function actions() {
  const story = $("parameters").elements.story?.value;
  return actionsOf(data.moments.filter((moment) => !story || moment.story.name === story)).sort();
}

export function offerActions(run) {
  const choose = (label) => () => {
    $("parameters").elements.what.value = label;
    run();
  };
  const choices = actions().map((label) => button({ class: "name", onclick: choose(label) }, label));
  return el(
    "span",
    {},
    choices.length ? [" The actions reported are: ", joined(choices, ", ")] : " No action is reported.",
  );
}

/** Put a moment that has just been opened in the question's blank for one. Says whether that changed it. */
export function followMoment({ chosen }) {
  const blank = $("parameters").elements.moment ?? $("parameters").elements.after;
  if (!momentChanged(chosen?.iri) || !chosen || !blank || blank.value === chosen.iri) return false;
  blank.value = chosen.iri;
  return true;
}

function drawParameters({ parameters }) {
  const { required, always } = suggestions();
  const field = (parameter) => {
    const value = always[parameter.name] ?? (parameter.required ? required[parameter.name] : parameter.default);
    return el(
      "label",
      {},
      fieldName(parameter.name),
      el("input", { name: parameter.name, value, title: parameter.help, list: parameter.name === "what" && "actions" }),
    );
  };
  fill($("parameters"), parameters.map(field), el("input", { type: "submit", hidden: true }));
  const options = actions().map((value) => el("option", { value }));
  $("parameters").append(el("datalist", { id: "actions" }, options));
  $("parameters").hidden = !parameters.length;
}

export function listQuestions(ask) {
  const choose = (question) => {
    drawParameters(question);
    $("questions").open = false;
    $("questions").firstElementChild.focus({ preventScroll: true });
    ask(question);
  };
  const item = (question) => el("li", {}, button({ class: "name", onclick: () => choose(question) }, question.title));
  fill($("question-list"), served.questions.map(item));
}
