// What each correction does to a stop of the slider. They follow `move`, `rename` and `merge`.

const FULL_FIT = 1000; // Fits are in thousandths. A person's word is final.

/** A copy of the stop with the corrections made. A category that is gone leaves a null. */
function corrected(stop, corrections) {
  const table = {
    ...stop,
    categories: stop.categories.map((category) => ({ ...category })),
    labels: stop.labels.slice(),
    parts: stop.parts.slice(),
    fits: stop.fits.slice(),
    runnersUp: stop.runnersUp.slice(),
    weak: new Set(stop.weak),
    reviewed: new Map(), // By entry, "moved" or "confirmed".
    sizes: stop.categories.map(() => 0),
  };
  for (const label of stop.labels) if (label !== NONE) table.sizes[label]++;
  for (const correction of corrections) CORRECTIONS[correction.kind](table, correction);
  return table;
}

const CORRECTIONS = {
  /** To the category with the label `to`, or else to a new one called `name`. */
  move(table, { entries, to, name }) {
    const label = to ?? CORRECTIONS.add(table, { name });
    settle(table, entries, () => label);
  },
  accept(table, { entries }) {
    settle(table, entries, (entry) => table.runnersUp[entry]);
  },
  confirm(table, { entries }) {
    settle(table, entries, (entry) => table.labels[entry]);
  },
  add(table, { name }) {
    table.sizes.push(0);
    return table.categories.push({ id: table.freeId++, name, parent: null }) - 1;
  },
  rename(table, { label, name }) {
    table.categories[label].name = name;
  },
  adopt(table, { label, parent }) {
    table.categories[label].parent = parent;
  },
  merge(table, { label, to }) {
    for (const labels of [table.labels, table.runnersUp])
      for (let entry = -1; (entry = labels.indexOf(label, entry + 1)) >= 0;) labels[entry] = to;
    table.sizes[to] += table.sizes[label];
    table.categories[to].isHeld ||= table.categories[label].isHeld;
    table.categories[label] = null;
  },
};

/** Put entries where a person says that they belong. A category that they all leave goes. */
function settle(table, entries, labelOf) {
  const { categories, labels, sizes, reviewed } = table;
  const left = new Set();
  for (const entry of entries) {
    const [from, to] = [labels[entry], labelOf(entry)];
    table.fits[entry] = FULL_FIT;
    table.weak.delete(entry);
    if (from !== to || !reviewed.has(entry))
      reviewed.set(entry, from === to ? "confirmed" : "moved");
    if (from === to) continue;
    [labels[entry], table.parts[entry]] = [to, NONE];
    sizes[to]++;
    if (from === NONE) continue;
    table.runnersUp[entry] = from;
    sizes[from]--;
    left.add(from);
  }
  // After `assign`, the earlier table may still have keywords in it.
  for (const label of left)
    if (!sizes[label] && !categories[label].isHeld) categories[label] = null;
}
