// The SPARQL pane. The editor is fetched when the pane first opens.

import { $, el } from "fourw/dom.js";
import { followMoment, listQuestions, offerActions } from "fourw/served/questions.js";
import { showMessage, showResults } from "fourw/served/results.js";
import { request, served } from "fourw/served/server.js";
import { asSparql } from "fourw/served/sparql.js";
import { currentView } from "fourw/view.js";

const ACCEPT = { Accept: "application/sparql-results+json, text/turtle;q=0.9" };

let opened;
let editor;
let question; // The named question in the editor, until its text is changed.
let running;

/** A misspelt term is no error in SPARQL: it only finds nothing. Attributes and details may have any name. */
function unknownTerms(sparql) {
  const bare = sparql.replace(/<[^<>\s]*>|"[^"\n]*"|'[^'\n]*'|#.*/g, " ");
  const used = new Set(bare.match(/(?<![\w:?$])(?:fw|sem|prov|sioc|skos|schema|dcterms|rdfs):\w+(?![\w:])/g));
  const unknown = [...used].filter((term) => !served.terms.includes(term));
  return unknown.length ? ` The graph has no term ${unknown.join(" or ")}.` : "";
}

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
    if (named)
      editor.setValue(await (await request(`explorer/questions/${named.name}?${parameters}`, { signal })).text());
    const rows = await showResults(ask, named?.echoes);
    if (named?.name === "evidence") $("query-status").append(" These are a sample of the moment's posts.");
    if (!named) $("query-status").append(unknownTerms(body));
    if (rows === 0 && named && parameters.get("what")) $("query-status").append(offerActions(run));
  } catch (error) {
    if (!signal.aborted) showMessage(error.message, true);
  }
}

async function runAndShow() {
  await opened;
  await run();
  $($("results").hidden ? "query-status" : "results").scrollIntoView({ block: "nearest" });
}

async function put(sparql, named) {
  await opened;
  question = named;
  $("parameters").hidden ||= !named;
  editor.setValue(sparql);
  await runAndShow();
}

function edited(_, { origin }) {
  if (origin === "setValue" || !question) return;
  question = undefined;
  $("parameters").hidden = true;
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
    extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Enter": runAndShow, "Cmd-Enter": runAndShow },
    viewportMargin: Infinity,
  });
  editor.getInputField().tabIndex = 0;
  editor.on("change", edited);
}

export function drawQuery(view) {
  if ($("query").hidden) return;
  opened ??= open();
  if (question && followMoment(view)) run();
}

listQuestions((named) => put(named.sparql, named));
$("run").addEventListener("click", runAndShow);
$("as-sparql").addEventListener("click", () => {
  $("questions").open = false;
  put(asSparql(currentView()));
});
$("parameters").addEventListener("submit", (event) => {
  event.preventDefault();
  runAndShow();
});
