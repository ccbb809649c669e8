// Where the reader is. It outlasts drawing again, the slider, a search, a reload and going Back.

const place = {
  stop: data.start,
  query: "",
  measure: whole.volume > 0 ? "volume" : "size",
  level: "categories", // Or "parents": what the map shows.
  mapPage: 0,
  grouping: "subcategories", // Or "pages": what a category opens into.
  isExpanded: false,
  areMatchesExpanded: false, // Until the next keystroke.
  toggled: { stop: data.start, keys: {} }, // By key, whether the reader opened or closed a group.
  lengths: {}, // By key, how much of a list is shown.
  ...(history.state?.report === STORE_KEY && history.state.place),
};

const rememberPlace = () => history.replaceState({ report: STORE_KEY, place }, "");

/** Go to an element, so that Back returns here. */
function jumpTo(node, focused) {
  history.pushState(history.state, "");
  focused.focus({ preventScroll: true });
  node.scrollIntoView();
}

/** The category of the model that holds most of these entries. */
function heirOf(model, entries) {
  const shares = [...groupBy(entries, (entry) => model.labels[entry])];
  return model.byLabel[shares.sort((a, b) => b[1].length - a[1].length)[0]?.[0]];
}

/** What the reader opened or closed. At another stop, the heirs of the open categories are open. */
function toggledIn(model) {
  const { stop, keys } = place.toggled;
  if (stop === model.stop) return keys;
  const opened = buildModel(stop, journals[stop].done).categories.filter(({ key }) => keys[key]);
  const heirs = opened.map(({ entries }) => heirOf(model, entries)).filter(Boolean);
  const kept = [...heirs, ...model.parents.filter(({ key }) => keys[key])];
  return Object.fromEntries(kept.map(({ key }) => [key, true]));
}

const FOCUSABLE = "summary, input, button";
const isRow = (key) => /:\d+$/.test(key); // A row's key is its list's, a colon and its entry.
const topOf = (node) => node.getBoundingClientRect().top;

/**
 * Run `draw`, and keep the scroll position and the keyboard's focus. If the focused row is gone,
 * the next one takes its place. `renamed` gives an old key's new one.
 */
function keepingPlace(draw, renamed = (key) => key) {
  const keyedNodes = () =>
    [...document.querySelectorAll("[data-key]")].filter((node) => node.checkVisibility());
  const isInSight = (node) => topOf(node) >= 0 && topOf(node) < innerHeight;
  const nodes = keyedNodes();
  const active = document.activeElement;
  const focused = nodes.indexOf(active.closest("[data-key]"));
  const isFollowed = focused >= 0 && isInSight(nodes[focused]);
  const pivot = isFollowed ? focused : nodes.findIndex((node) => topOf(node) >= 0);
  const before = nodes.map((node) => ({ key: renamed(node.dataset.key), top: topOf(node) }));

  draw();

  const now = new Map(keyedNodes().map((node) => [node.dataset.key, node]));
  const survives = ({ key }) => now.has(key);
  const anchor = before.slice(0, pivot + 1).findLast(survives);
  if (anchor && scrollY) scrollBy(0, topOf(now.get(anchor.key)) - anchor.top);
  if (focused < 0 || (active.isConnected && active.checkVisibility())) return;

  const sameList = ({ key }) => key?.split(":")[0] === before[focused].key?.split(":")[0];
  const nearest = [...before.slice(focused), ...before.slice(0, focused).reverse()].filter(
    survives,
  );
  // Never a row of another list, which one key too many would move.
  const heir = now.get((nearest.find(sameList) ?? nearest.find(({ key }) => !isRow(key)))?.key);
  const twin = active.name && heir?.querySelector(`[name="${active.name}"]`);
  (twin || heir?.querySelector(FOCUSABLE) || heir)?.focus({ preventScroll: true });
}

/** Append the first of the items to `parent`, and return a button that appends more. */
function paged(parent, key, items, render, step, atLeast = 0) {
  let shown = 0;
  const showUpTo = (count) => {
    const nodes = items.slice(shown, count).map(render);
    for (const node of nodes) parent.append(node);
    shown += nodes.length;
    more.textContent = `Show more (${amount(items.length - shown)} left)`;
    more.hidden = shown === items.length;
    return nodes[0];
  };
  const more = button("more", () => {
    place.lengths[key] = shown + Math.min(Math.max(2 * shown, step), 1000);
    showUpTo(place.lengths[key]).querySelector(FOCUSABLE).focus({ preventScroll: true });
    rememberPlace();
  });
  showUpTo(Math.max(place.lengths[key] ?? step, atLeast));
  return Object.assign(more, { showUpTo });
}
