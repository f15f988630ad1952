// The SPARQL pane. The editor is fetched when the pane first opens.

import { $, el } from "fourw/dom.js";
import { listQuestions } from "fourw/served/questions.js";
import { showMessage, showResults } from "fourw/served/results.js";
import { request } from "fourw/served/server.js";
import { asSparql } from "fourw/served/sparql.js";
import { currentView } from "fourw/view.js";

const ACCEPT = { Accept: "application/sparql-results+json, text/turtle;q=0.9" };

let opened;
let editor;
let question; // The named question in the editor, until its text is changed.
let running;

async function run() {
  running?.abort();
  running = new AbortController();
  const { signal } = running;
  showMessage("Running…");
  const [named, body, parameters] = [question, editor.getValue(), new URLSearchParams(new FormData($("parameters")))];
  const headers = { ...ACCEPT, "Content-Type": "application/sparql-query" };
  const ask = (place) =>
    named
      ? request(`${place}api/questions/${named.name}?${parameters}`, { headers: ACCEPT, signal })
      : request(`${place}sparql`, { method: "POST", body, headers, signal });
  try {
    await showResults(ask, named?.echoes);
  } catch (error) {
    if (!signal.aborted) showMessage(error.message, true);
  }
  $($("results").hidden ? "query-status" : "results").scrollIntoView({ block: "nearest" });
}

async function put(sparql, named) {
  await opened;
  question = named;
  $("parameters").hidden ||= !named;
  editor.setValue(sparql);
  await run();
}

function edited(_, { origin }) {
  if (origin === "setValue" || !question) return;
  question = undefined;
  $("parameters").hidden = true;
  showMessage(
    'This is now your own query, and runs as written. To set a blank, add a line such as VALUES ?story { "name" }.',
  );
}

async function open() {
  await new Promise((onload, onerror) =>
    document.head.append(el("script", { src: "explorer/editor.js", onload, onerror })),
  );
  editor = CodeMirror($("editor"), {
    value: asSparql(currentView()),
    mode: "sparql",
    lineNumbers: true,
    lineWrapping: true,
    inputStyle: "contenteditable",
    screenReaderLabel: "SPARQL query. Control and Enter runs it.",
    extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Enter": run, "Cmd-Enter": run },
    viewportMargin: Infinity,
  });
  editor.getInputField().tabIndex = 0;
  editor.on("change", edited);
}

export function drawQuery() {
  if (!$("query").hidden) opened ??= open();
}

listQuestions((named) => put(named.sparql, named));
$("run").addEventListener("click", () => opened.then(run));
$("as-sparql").addEventListener("click", () => {
  $("questions").open = false;
  put(asSparql(currentView()));
});
$("parameters").addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});
