// The dialog that every correction is made in, and the line that says what was saved.

import { $, button, el, fill } from "fourw/dom.js";
import { refresh } from "fourw/served/live.js";
import { postJson, request, WRITE_KEY } from "fourw/served/server.js";
import { zone } from "fourw/time.js";

const ROUTES = "explorer/corrections";

export const fetched = async (route, options) =>
  (await request(ROUTES + route, { headers: WRITE_KEY, ...options })).json();

export const field = (label, control, hint) =>
  el("label", {}, el("span", {}, label, hint && el("small", {}, ` ${hint}`)), control);

export const input = (name, value, attributes) =>
  el("input", { name, value: value ?? "", autocomplete: "off", dir: "auto", ...attributes });

export const select = (name, options, chosen) =>
  el(
    "select",
    { name },
    options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );

/** Show what the work throws, in the dialog if it is open. */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if ($("correct").open) $("correct-error").textContent = error.message;
    else announce(error.message);
  }
}

export function show(title, ...content) {
  $("correct-title").textContent = title;
  $("correct-error").textContent = "";
  fill($("correct-body"), content);
  fill($("corrected"));
  if (!$("correct").open) $("correct").showModal();
  ($("correct-body").querySelector("input, select, button") ?? $("correct-close")).focus();
}

function announce(words, ...buttons) {
  const dismiss = button({ class: "quiet", onclick: () => fill($("corrected")) }, "Dismiss");
  fill($("corrected"), el("span", { dir: "auto" }, words), buttons, dismiss);
}

/** Undoes once and stays where it is, so that a second click cannot land on another correction's button. */
export function undoButton(number, attributes) {
  let asked = false;
  const undo = async (pressed) => {
    if (asked) return;
    asked = true;
    await fetched(`/${number}`, { method: "DELETE" }).catch((error) => {
      asked = false;
      throw error;
    });
    Object.assign(pressed, { textContent: "Undone", ariaLabel: `Undone: correction ${number}`, ariaDisabled: "true" });
    await refresh();
  };
  const onclick = ({ target }) => attempt(() => undo(target));
  return button({ ...attributes, "aria-label": `Undo correction ${number}`, onclick }, "Undo");
}

/** A form with a note. `read` gives its route and values, and `after` is shown what was saved. */
export function ask({ title, about, fields, submit, read, after, isPrivate }) {
  let saving = false;
  const save = async (form) => {
    const [route, values] = read(form.elements);
    const sent = { ...values, note: form.elements.note.value, timezone: zone() };
    const [saved] = await (await postJson(ROUTES + route, sent, WRITE_KEY)).json();
    await refresh();
    $("correct").close();
    announce(`${saved.change}: ${saved.target}`, undoButton(saved.number, { class: "quiet" }));
    after(saved);
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    $("correct-error").textContent = "";
    await attempt(() => save(event.target));
    saving = false;
  };
  show(
    title,
    el(
      "form",
      { onsubmit },
      about,
      fields,
      field("Note", input("note"), `optional, and ${isPrivate ? "never published" : "published with the correction"}`),
      el("button", { class: "primary" }, submit),
    ),
  );
}
