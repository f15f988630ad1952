// Starting in the browser: send files, confirm how they are read, follow the build, and open the story.

import { data } from "fourw/data.js";
import { $, el, fill } from "fourw/dom.js";
import { refresh } from "fourw/served/live.js";
import { choicesOf, drawPreview, drawTarget, FIELDS, startPreview, suggestStory } from "fourw/served/preview.js";
import { postJson, request, served, WRITE_KEY } from "fourw/served/server.js";
import { NO_FILTERS, update } from "fourw/state.js";
import { currentView } from "fourw/view.js";

let address;
let columns;
let found;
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
  found = await (await postJson(`${address}/preview`, choicesOf(columns), WRITE_KEY)).json();
  $("upload-error").textContent = found.problem ?? "";
  drawPreview(found, columns);
}

function open() {
  fill($("changes"));
  if (!$("upload").open) $("upload").showModal();
}

function send(files) {
  if (!files.length) return;
  open();
  $("file").value = "";
  step(`Reading ${files.map(({ name }) => name).join(", ")}…`, async () => {
    $("preview").hidden = true;
    let upload = "";
    for (const file of files) {
      if (file.size > served.largestFile)
        throw new Error(`${file.name} is too large for the browser. Use fourw build.`);
      const query = new URLSearchParams({ name: file.name, upload });
      const sent = await request(`explorer/uploads?${query}`, { method: "POST", body: file, headers: WRITE_KEY });
      upload = (await sent.json()).id;
    }
    [address, columns] = [`explorer/uploads/${upload}`, {}];
    startPreview();
    await preview();
    suggestStory(found, currentView().stories);
    drawTarget(found);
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
    const response = await postJson(`${address}/build`, choicesOf(columns), WRITE_KEY);
    for await (const { note, problem, story, changes } of events(response)) {
      if (note) $("progress").append(el("p", {}, note));
      if (problem) throw new Error(problem);
      if (!story) continue;
      await refresh();
      update({ ...NO_FILTERS, story: data.stories.length > 1 ? story : "", level: "", moment: "" });
      fill(
        $("changes"),
        changes.map((line) => el("li", { dir: "auto" }, line)),
      );
      return changes.length ? $("upload-close").focus() : $("upload").close();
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
  $("add").addEventListener("click", open);
  $("upload-close").addEventListener("click", () => $("upload").close());
  $("file").addEventListener("change", () => send([...$("file").files]));
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") send([...event.dataTransfer.files]);
    });
  }
  $("preview").addEventListener("change", ({ target }) => {
    if (FIELDS.includes(target.name)) columns[target.name] = target.value || undefined;
    if (["story", "name", "replace"].includes(target.name)) drawTarget(found);
    else step("Reading it again…", preview);
  });
  // Enter in a field that changes how the posts are read shows the result, and does not build on it unseen.
  $("preview").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !["timezone", "encoding"].includes(event.target.name)) return;
    event.preventDefault();
    step("Reading it again…", preview);
  });
  $("preview").addEventListener("submit", (event) => {
    event.preventDefault();
    $("preview").hidden = true;
    step("Building…", build);
  });
  if (!data.stories.length) $("upload").showModal();
}
