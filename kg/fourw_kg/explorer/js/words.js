// How the page words things. A report is always worded as a report.

export const STATUSES = {
  provisional: ["Provisional", "Posts are still coming in, so this may change or be withdrawn."],
  reported: ["Reported", "People posted this. No journalist has confirmed it here."],
  disputed: ["Disputed", "Many posts deny or question this."],
  held: [
    "Held for review",
    "This could harm someone if wrong. It is left out of exports until a journalist confirms it.",
  ],
  confirmed: ["Confirmed", "A journalist has confirmed this."],
  retracted: ["Retracted", "A journalist has withdrawn this report."],
};

export const KINDS = {
  person: "Person",
  organisation: "Organisation",
  place: "Place",
  unknown: "Other name",
  action: "Action",
};

const numbers = new Intl.NumberFormat("en-GB", { maximumFractionDigits: 2 });

export const number = (value) => numbers.format(value);
export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const fieldName = (name) => capitalised(name.replace(/[_-]/g, " "));

export function shortened(text, most) {
  const letters = [...text];
  if (letters.length <= most) return text;
  const start = letters.slice(0, most).join("");
  return `${start.replace(/[\s,:;]+\S{0,12}$/, "")}…`;
}

const UNSPLIT = { ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", æ: "ae", œ: "oe", ı: "i", ß: "ss", ς: "σ", "’": "'" };
const TO_REPLACE = new RegExp(`[${Object.keys(UNSPLIT).join("")}]`, "g");

/** Text without case or accents, for searching, by the rule of folding.py. */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u05b0-\u05bd\u05c1-\u05c2\u064b-\u065f]|\u0670/g, "")
    .toLowerCase()
    .replace(TO_REPLACE, (letter) => UNSPLIT[letter]);

/** Each word or "quoted phrase" of a search, as text.py splits it. */
export const sought = (text) =>
  [...text.replace(/[“”]/g, '"').matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);

export function support({ postCount, accountCount }) {
  return count(postCount, "post") + (accountCount == null ? "" : ` from ${count(accountCount, "account")}`);
}

/** A headline with its status, for places that have no room for a badge. */
export const marked = ({ status, headline }) =>
  status === "reported" ? headline : `${STATUSES[status][0]}: ${headline}`;

export function edgeWords({ source, target, dashes, labelled }, moments) {
  if (dashes) return `${source.label} and ${target.label}, named together`;
  const actions = new Set(moments.map(({ action }) => action.label));
  return [source.label, labelled && [...actions].join(", "), target.label].filter(Boolean).join(" → ");
}

/** Text without the control characters and direction overrides that break XML or mislead in a spreadsheet. */
export const printable = (text) => text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu, " ");
