// Stepping or playing through time, so that the network grows a moment at a time.

import { $, button, el, fill } from "fourw/dom.js";
import { state, update } from "fourw/state.js";
import { format } from "fourw/time.js";
import { goTo } from "fourw/view.js";
import { marked } from "fourw/words.js";

const PACE = 1400; // Milliseconds for each step, which is time to read a headline.

let steps = [];
let at = 0; // One past the last step is the whole story.
let playing;

/** However many steps are taken, Back returns to the whole story. */
const go = (to) => update({ step: steps[Math.max(0, to)]?.iri ?? "" }, { replace: Boolean(state.step) });

function play(wanted) {
  clearInterval(playing);
  playing = wanted && setInterval(() => ($("network").hidden ? play(false) : go(at + 1)), PACE);
  $("play").textContent = wanted ? "Pause" : "Play";
  $("step-shown").ariaLive = wanted ? "off" : "polite";
}

export function drawSteps(scene) {
  const { step } = scene;
  steps = scene.steps;
  at = step ? steps.indexOf(step) : steps.length;
  if (!step) play(false);
  const time = step && `${format(step.begin, "day")}, ${format(step.begin, "minute")}`;
  Object.assign($("step"), { max: steps.length, value: at, ariaValueText: time ?? "All moments" });
  $("steps").style.visibility = steps.length < 2 ? "hidden" : "";
  fill(
    $("step-shown"),
    step
      ? [el("small", {}, `${time} `), button({ class: "name", onclick: () => goTo(step) }, marked(step))]
      : el("small", {}, "All moments"),
  );
}

const next = () => (at + 1) % (steps.length + 1);

$("play").addEventListener("click", () => {
  play(!playing);
  if (playing) go(next());
});
for (const [id, type, to] of [
  ["step-back", "click", () => at - 1],
  ["step-on", "click", next],
  ["step", "input", () => Number($("step").value)],
]) {
  $(id).addEventListener(type, () => {
    play(false);
    go(to());
  });
}
