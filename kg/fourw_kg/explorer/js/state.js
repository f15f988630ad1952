// What the reader has chosen. It lives in the address, so that any view can be linked to and Back undoes a step.

export const FILTERS = ["q", "story", "who", "what", "where", "status", "link", "since", "until"];
export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

const NAMES = [...FILTERS, "level", "order", "moment", "view", "nodes", "named", "step", "tz", "theme"];

export const state = {};

let listener = () => {};

function read() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of NAMES) state[name] = given.get(name) ?? "";
}

/** Change some choices. With `replace`, as for each letter typed, the change makes no new step in the history. */
export function update(changes, { replace = false } = {}) {
  Object.assign(state, changes);
  const chosen = new URLSearchParams(NAMES.filter((name) => state[name]).map((name) => [name, state[name]]));
  const address = `#${chosen.toString().replaceAll("%3A", ":").replaceAll("%2F", "/")}`;
  try {
    if (address !== (location.hash || "#")) history[replace ? "replaceState" : "pushState"](null, "", address);
  } catch {
    // A notebook's frame has no address of its own to keep.
  }
  listener();
}

export const toggle = (name, value) => update({ [name]: state[name] === value ? "" : value });

export function onChange(callback) {
  listener = callback;
}

addEventListener("hashchange", () => {
  read();
  listener();
});
read();
