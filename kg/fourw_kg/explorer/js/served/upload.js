// Starting in the browser: send a file, confirm how it is read, follow the build, and open the story.

import { data } from "fourw/data.js";
import { $, el, fill } from "fourw/dom.js";
import { refresh } from "fourw/served/live.js";
import { changedChoices, drawPreview } from "fourw/served/preview.js";
import { postJson, request, served, WRITE_KEY } from "fourw/served/server.js";
import { NO_FILTERS, update } from "fourw/state.js";

let address;
let choices;
let steps = Promise.resolve();

/** Steps run in turn, so that a build never starts before the preview of its choices. */
function step(words, work) {
  steps = steps.then(async () => {
    $("upload-error").textContent = "";
    fill($("progress"), el("p", {}, words));
    try {
      await work();
    } catch (error) {
      $("upload-error").textContent = error.message;
    }
    fill($("progress"));
  });
}

async function preview() {
  const found = await (await postJson(`${address}/preview`, choices, WRITE_KEY)).json();
  $("upload-error").textContent = found.problem ?? "";
  drawPreview(found, choices);
}

function send(file) {
  if (!file) return;
  if (!$("upload").open) $("upload").showModal();
  step(`Reading ${file.name}…`, async () => {
    $("preview").hidden = true;
    if (file.size > served.largestFile) throw new Error("This file is too large for the browser. Use fourw build.");
    const sent = await request(`explorer/uploads?name=${encodeURIComponent(file.name)}`, {
      method: "POST",
      body: file,
      headers: WRITE_KEY,
    });
    [address, choices] = [`explorer/uploads/${(await sent.json()).id}`, { columns: {} }];
    $("file").value = "";
    await preview();
  });
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function build() {
  $("preview").hidden = $("drop").hidden = true;
  try {
    for await (const { note, problem, story } of events(await postJson(`${address}/build`, choices, WRITE_KEY))) {
      if (note) $("progress").append(el("p", {}, note));
      if (problem) throw new Error(problem);
      if (!story) continue;
      await refresh();
      update({ ...NO_FILTERS, story, level: "", moment: "" });
      return $("upload").close();
    }
    throw new Error("The build stopped without a story. See the terminal that runs fourw serve.");
  } catch (error) {
    $("preview").hidden = false;
    throw error;
  } finally {
    $("drop").hidden = false;
  }
}

export function allowUploads() {
  $("add").hidden = false;
  $("add").addEventListener("click", () => $("upload").showModal());
  $("upload-close").addEventListener("click", () => $("upload").close());
  $("file").addEventListener("change", () => send($("file").files[0]));
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") send(event.dataTransfer.files[0]);
    });
  }
  $("preview").addEventListener("change", ({ target }) => {
    choices = changedChoices(choices, target);
    if (!["name", "replace"].includes(target.name)) step("Reading it again…", preview);
  });
  $("preview").addEventListener("submit", (event) => {
    event.preventDefault();
    $("preview").hidden = true;
    step("Building…", build);
  });
  if (!data.stories.length) $("upload").showModal();
}
