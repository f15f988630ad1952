// Keeps the open page in step with the archive.

import { load } from "fourw/data.js";
import { $ } from "fourw/dom.js";
import { draw } from "fourw/page.js";
import { request, served } from "fourw/served/server.js";

const EVERY = 2000; // Milliseconds. An unchanged archive costs the server one small read.

let revision = served.revision;
let failure = "";

export async function refresh() {
  const response = await request(`explorer/data?after=${encodeURIComponent(revision)}`);
  if (response.status === 204) return;
  const latest = await response.json();
  if (latest.revision === revision) return; // A form and the timer both asked.
  revision = latest.revision;
  load(latest.data);
  draw();
}

async function watch() {
  const before = failure;
  try {
    if (!document.hidden) await refresh();
    failure = "";
  } catch (error) {
    failure = `This page is no longer being updated. ${error.message}`;
  }
  if (failure !== before) $("notice").textContent = failure;
  setTimeout(watch, EVERY);
}

setTimeout(watch, EVERY);
