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

export async function undo(number) {
  await fetched(`/${number}`, { method: "DELETE" });
  await refresh();
}

/** A form with a note. `read` gives its route and values, and `after` is shown what was saved. */
export function ask({ title, about, fields, submit, read, after }) {
  let saving = false;
  const save = async (form) => {
    const [route, values] = read(form.elements);
    const sent = { ...values, note: form.elements.note.value, timezone: zone() };
    const [saved] = await (await postJson(ROUTES + route, sent, WRITE_KEY)).json();
    await refresh();
    $("correct").close();
    const takeBack = async () => {
      await undo(saved.number);
      announce(`Correction ${saved.number} is undone.`);
    };
    announce(`${saved.change}: ${saved.target}`, button({ class: "quiet", onclick: () => attempt(takeBack) }, "Undo"));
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
      field("Note", input("note"), "optional, and published with the correction"),
      el("button", { class: "primary" }, submit),
    ),
  );
}
