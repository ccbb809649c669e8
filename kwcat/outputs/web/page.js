// The page's data, and the pieces from which it is built. Text only ever becomes a text node.
// An entry is a place in `data.texts`, and a label is a place in a stop's `categories`.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const NONE = -1; // No category, or no subcategory.
const hasVolumes = data.volumes !== null;
const allEntries = [...data.texts.keys()];

const amount = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 })
  .format;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2 })
  .format;

const plural = (noun) => `${noun.replace(/y$/, "ie")}s`;
const counted = (number, noun) => `${amount(number)} ${number === 1 ? noun : plural(noun)}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const isGiven = (child) => child != null && child !== false;

/** A Map from each key to the items that have it. */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** An element from "tag.class.class". Children that are null, undefined or false are left out. */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  node.append(...children.filter(isGiven));
  return node;
}

const button = (classes, onclick, ...children) =>
  Object.assign(element(`button.${classes}`, ...children), { type: "button", onclick });

/** Set CSS variables. The content security policy forbids style attributes, but not this. */
function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

/** Name an element, so that its successor is found after the page is drawn again. */
function keyed(node, key) {
  node.dataset.key = key;
  return node;
}

/** A user's text, cut to `limit`. Control characters would be invisible, so they are pictured. */
function legible(text, limit = Infinity) {
  const cut =
    text.length > limit ? `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…` : text;
  return cut.replace(/[\0-\x08\x0e-\x1f]/g, (c) => String.fromCharCode(0x2400 + c.charCodeAt(0)));
}

/** A user's text, with the search's terms marked and its direction kept to itself. */
function userText(text, limit, terms = []) {
  const pieces = splitAtMatches(legible(text, limit), terms);
  return element("bdi", ...pieces.map((piece, i) => (i % 2 ? element("mark", piece) : piece)));
}

/** A user's text for the middle of a sentence. */
const quoted = (text) => `“\u2068${legible(text, 60)}\u2069”`;
