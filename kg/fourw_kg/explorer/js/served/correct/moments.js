// The forms that correct a moment, or add one from a post.

import { storyChoices } from "fourw/controls.js";
import { data } from "fourw/data.js";
import { $, button, el, fill } from "fourw/dom.js";
import { quotation } from "fourw/post.js";
import { ask, attempt, fetched, field, input, select } from "fourw/served/correct/dialog.js";
import { findPosts } from "fourw/served/search.js";
import { state } from "fourw/state.js";
import { dateAndTime, format, zoneName } from "fourw/time.js";
import { currentView, goTo } from "fourw/view.js";
import { count, fieldName, marked } from "fourw/words.js";

const actionsOf = (story) => fetched(`/actions?${new URLSearchParams({ story })}`);
const nameIn = (moment, wanted) => moment?.roles.find(({ role }) => role === wanted)?.who.name;
const row = (...fields) => el("div", { class: "row" }, fields);

function reveal({ iri }) {
  const moment = data.moment.get(iri);
  if (!moment) return;
  goTo(moment);
  document.querySelector(".moment.chosen button")?.focus({ preventScroll: true });
}

/** A moment that no longer passes the filters goes, and the filters stay. */
function stay(saved) {
  if (currentView().shown.has(data.moment.get(saved.iri))) reveal(saved);
  else ($("feed").querySelector("h4 button") ?? $("count")).focus({ preventScroll: true });
}

/** Only what the journalist has changed, so that the rest follows from it. */
function changed(controls) {
  const changes = { new: controls.new?.checked ?? false, details: {} };
  for (const control of controls) {
    const { name, value } = control;
    const first = control.options ? control.querySelector("[selected]")?.value : control.defaultValue;
    if (value === (first ?? "")) continue;
    if (name.startsWith("detail ")) changes.details[name.slice("detail ".length)] = value;
    else if (name === "importance") changes.importance = value === "" ? null : Number(value);
    else if (["headline", "action", "agent", "patient", "place", "time"].includes(name)) changes[name] = value;
  }
  return changes;
}

function people(moment, story, ...more) {
  const known = data.participants.filter((who) => who.moments.some((one) => one.story.name === story));
  return [
    row(
      field("Who", input("agent", nameIn(moment, "agent"), { list: "correct-names" })),
      field("To whom", input("patient", nameIn(moment, "patient"), { list: "correct-names" })),
      more,
    ),
    el(
      "datalist",
      { id: "correct-names" },
      known.map((who) => el("option", { value: who.name })),
    ),
    el("label", { class: "tick" }, el("input", { type: "checkbox", name: "new" }), "A name here is new to this story"),
  ];
}

function whatHappened(moment, story, actions) {
  const had = new Map(moment?.details);
  const details = el("div", { class: "row" });
  const options = actions.map(({ notation, label }) => [notation, label]);
  const action = select("action", [["", "None"], ...options], moment?.action?.notation ?? "");
  const drawDetails = () => {
    const slots = actions.find(({ notation }) => notation === action.value)?.slots;
    const names = [...new Set(slots ? [...slots, ...had.keys()] : [])];
    fill(
      details,
      names.map((name) => field(fieldName(name), input(`detail ${name}`, had.get(name)))),
    );
  };
  action.addEventListener("change", drawDetails);
  drawDetails();
  const hint = moment ? "left as it is, it follows the fields below" : "optional if there is an action";
  const importance = input("importance", moment?.importance ?? 0.5, { type: "number", min: 0, max: 1, step: "any" });
  return [
    field("Headline", input("headline", moment?.headline), hint),
    row(
      field("Action", action),
      moment && field("First reported", input("time", format(moment.begin, "second")), zoneName()),
      field("Importance", importance, "0 to 1"),
    ),
    details,
    people(moment, story, field("Where", input("place", moment?.places[0]?.name, { list: "correct-names" }))),
  ];
}

const WARNINGS = {
  held: "It is held now, as it could harm someone. Once confirmed, it can be exported and published.",
  retracted: "It was withdrawn. Once confirmed, these words and posts can be exported and published.",
};

function vouching({ status, evidence }, moment) {
  const quoted = (post) => quotation({ ...post, time: Date.parse(post.time) }, moment);
  return [
    el("p", {}, "You vouch for this as it is worded. ", WARNINGS[status] && el("strong", {}, WARNINGS[status])),
    WARNINGS[status] &&
      el("div", { class: "found", role: "group", "aria-label": "Its posts", tabindex: 0 }, evidence.map(quoted)),
  ];
}

/** The story's other moments, with the likeliest first: those that agree in what and who, and then the nearest. */
function twins(moment) {
  const agreed = (other) =>
    Number(other.action?.notation === moment.action?.notation) +
    Number(["agent", "patient"].some((role) => nameIn(moment, role) && nameIn(other, role) === nameIn(moment, role)));
  const apart = (other) => Math.abs(other.begin - moment.begin);
  const options = data.moments
    .filter((other) => other !== moment && other.story === moment.story && other.status !== "retracted")
    .sort((one, other) => agreed(other) - agreed(one) || apart(one) - apart(other))
    .map((other) => [other.iri, `${format(other.begin, "day")}, ${format(other.begin, "minute")} ${marked(other)}`]);
  const list = Object.assign(select("into", [["", "Choose…"], ...options]), { required: true });
  return field("Is the same as", list, "which keeps its words, and gains these posts");
}

const FORMS = {
  confirm: (moment, whole) => vouching(whole, moment),
  hold: () => el("p", {}, "It is not published, nor is anyone who figures only in it, until you confirm it."),
  retract: () =>
    el("p", {}, "It stays on your timeline, marked. Only its time, its status and your note are published."),
  merge: twins,
  reassign: (moment) => people(moment, moment.story.name),
  edit: async (moment) => whatHappened(moment, moment.story.name, await actionsOf(moment.story.name)),
};

async function correct(kind, moment, after) {
  // The page does not have the words of a withdrawn report, and nobody may release what they have not read.
  const anyway = kind === "confirm" && moment.status === "retracted";
  const query = new URLSearchParams({ story: moment.story.name, moment: moment.iri });
  const whole = kind === "confirm" ? await fetched(`/moment?${query}`) : moment;
  ask({
    title: `${fieldName(kind)} this moment`,
    about: el("p", { class: "target", dir: "auto" }, (anyway ? whole : moment).headline),
    fields: await FORMS[kind](moment, whole),
    isPrivate: kind === "hold",
    submit: kind === "edit" ? "Save" : fieldName(kind),
    read: (controls) => [
      "/moment",
      {
        kind,
        moment: moment.iri,
        seen: moment.headline,
        anyway,
        into: controls.into?.value,
        changes: changed(controls),
      },
    ],
    after,
  });
}

export function momentButtons(moment, after = stay) {
  const { status, action } = moment;
  const stands = status !== "retracted";
  const offered = {
    confirm: status !== "confirmed",
    hold: stands && status !== "held",
    retract: stands,
    merge: stands,
    reassign: action,
    edit: stands,
  };
  return Object.keys(FORMS)
    .filter((kind) => offered[kind])
    .map((kind) =>
      button(
        { "data-key": `${kind} ${moment.iri}`, onclick: () => attempt(() => correct(kind, moment, after)) },
        fieldName(kind),
      ),
    );
}

function choice({ key, time, author, text }) {
  const byline = `${author ? `@${author}` : "Author unknown"} · ${dateAndTime(Date.parse(time), "second")}`;
  return el(
    "label",
    { class: "tick" },
    el("input", { type: "radio", name: "post", value: key, required: true }),
    el("span", {}, el("span", { dir: "auto" }, text), el("small", {}, byline)),
  );
}

export async function addMoment(story = state.story || data.stories.at(-1).name) {
  const found = el("div", { class: "found", role: "radiogroup", "aria-label": "Posts found" });
  const total = el("p", { class: "small", role: "status" });
  const words = input("words", "", { type: "search" });
  const find = async () => {
    const answer = await findPosts({ story, text: words.value });
    fill(found, answer.posts.map(choice));
    const rest = answer.count > answer.posts.length ? ` These are the first ${answer.posts.length}.` : "";
    total.textContent = `${count(answer.count, "post")} found.${rest}`;
    $("correct-error").textContent = "";
  };
  words.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    attempt(find);
  });
  const names = storyChoices();
  const stories = select("story", names, story);
  stories.addEventListener("change", () => attempt(() => addMoment(stories.value)));
  ask({
    title: "Add a moment from a post",
    fields: [
      row(
        names.length > 1 && field("Story", stories),
        field("Find the post", words, "by its words, link or id"),
        button({ onclick: () => attempt(find) }, "Find"),
      ),
      total,
      found,
      whatHappened(null, story, await actionsOf(story)),
    ],
    submit: "Add",
    read: (controls) => {
      if (!controls.post) throw new Error("Find and choose the post that reports it.");
      const changes = { ...changed(controls), importance: Number(controls.importance.value) };
      return ["/post", { story, post: controls.post.value, changes }];
    },
    after: reveal,
  });
}
