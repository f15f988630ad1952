// Elements are only ever made here, with text as text nodes, so that nothing in a post or a name can become markup.

export const $ = (id) => document.getElementById(id);

/** Whether the style sheet has put the timeline beside the other views. */
export const isWide = () => matchMedia("(width >= 900px)").matches;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const el = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (attributes, ...children) => el("button", { type: "button", ...attributes }, children);

/** Replace a node's children. If the keyboard was on one with a `data-key`, it moves to the new one with that key. */
export function fill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...present(children));
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const isWebAddress = (address) => /^https?:\/\//i.test(address ?? "");

/** A link if the address is a web address, and otherwise only the text. */
export function link(address, text) {
  if (!isWebAddress(address)) return text;
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, text);
}

export const joined = (parts, separator) => present(parts).flatMap((part, index) => (index ? [separator, part] : part));

/** Pairs of a key and its items, in the order first met. */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** The value that a colour of the style sheet has in the current theme, for canvases and saved pictures. */
export function colour(name) {
  const probe = document.body.appendChild(el("i", { hidden: true, style: `color: var(--${name})` }));
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
}

export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
