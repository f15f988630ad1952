// Starts the page.

import "fourw/save.js";
import { data } from "fourw/data.js";
import { draw } from "fourw/page.js";
import { onChange } from "fourw/state.js";
import { searchable } from "fourw/view.js";

/** Ready the text for searching a little at a time, so that the first letter typed does not wait for it. */
function prepareSearch(start = 0) {
  data.moments.slice(start, start + 200).forEach(searchable);
  if (start < data.moments.length) setTimeout(prepareSearch, 0, start + 200);
}

// Labels are placed by their measured widths, so the type must be there first.
await document.fonts.load('600 12px "Libre Franklin"', "aă");
onChange(draw);
addEventListener("resize", () => draw());
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => draw());
draw();
document.body.classList.add("ready");
setTimeout(prepareSearch, 100);
