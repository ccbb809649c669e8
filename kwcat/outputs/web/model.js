// One stop of the slider with its corrections, in groups: categories, and parents above them.

const HUES = [255, 45, 160, 305, 85, 205, 10, 130, 280, 65, 185, 340];

const sizeOf = (entries) => (data.repeats ? sum(entries, (e) => data.repeats[e]) : entries.length);
const placesInRows = data.rows?.ids && groupBy(data.rows.ids.keys(), (i) => data.rows.entries[i]);

/** A row with several of these tags counts once. */
function volumeOf(entries) {
  if (!hasVolumes) return 0;
  if (!placesInRows) return sum(entries, (entry) => data.volumes[entry]);
  const byRow = new Map();
  for (const entry of entries)
    for (const i of placesInRows.get(entry)) byRow.set(data.rows.ids[i], data.rows.volumes[i]);
  return sum([...byRow.values()], (volume) => volume);
}

const measured = (entries) => ({ entries, size: sizeOf(entries), volume: volumeOf(entries) });
const byWeight = (a, b) => b.volume - a.volume || b.size - a.size;
const whole = measured(allEntries);

function buildModel(stop, corrections) {
  const table = corrected(data.stops[stop], corrections);
  const members = groupBy(allEntries, (entry) => table.labels[entry]);
  const byLabel = table.categories.map(
    (own, label) =>
      own && { ...own, ...measured(members.get(label) ?? []), label, key: `c${label}` },
  );
  const categories = byLabel.filter(Boolean).sort(byWeight);
  const parents = parentsOf(categories);
  const hues = huesOf([...data.stops[stop].categories, ...table.categories]);
  for (const category of categories) category.hue = hues(category);
  for (const parent of parents) parent.hue = parent.categories[0].hue;
  return { ...table, stop, byLabel, categories, parents, unplaced: members.get(NONE) ?? [] };
}

/** The weightiest first, and last the categories that have none. Empty if none has one. */
function parentsOf(categories) {
  if (!categories.some((category) => category.parent)) return [];
  const parents = [...groupBy(categories, (category) => category.parent)].map(([name, own]) => ({
    ...measured(own.flatMap((category) => category.entries)),
    name: name ?? "No parent",
    isRest: !name,
    key: `p${name ?? ""}`,
    categories: own,
  }));
  return parents.sort((a, b) => a.isRest - b.isRest || byWeight(a, b));
}

/** The categories of a parent share a hue. It goes by no rank, as corrections change those. */
function huesOf(categories) {
  const names = [...new Set(categories.map((category) => category?.parent))];
  return ({ label, parent }) => HUES[(parent ? names.indexOf(parent) : label) % HUES.length];
}

/** An entry's next best category, if that still exists. */
function runnerUpOf(model, entry) {
  const label = model.runnersUp[entry];
  return label === model.labels[entry] ? null : model.byLabel[label];
}

// A leader is an entry, or the text of a keyword that only the earlier table has.
const leaderText = (leader) => data.texts[typeof leader === "number" ? leader : NONE] ?? leader;

/** An entry's main keyword. It is null once the two are in different categories. */
function mainOf(model, entry) {
  const main = model.mains[entry] ?? entry;
  if (typeof main === "string") return model.reviewed.get(entry) === "moved" ? null : main;
  return model.labels[main] === model.labels[entry] ? main : null;
}

const spellingOf = (entry) => leaderText(data.canonical[entry] ?? entry);
let spellings = null;

/** An entry with its other spellings, except those that are in another category. */
function withVariants({ labels }, entry) {
  spellings ??= groupBy(allEntries, spellingOf);
  const isAlong = (other) =>
    [labels[entry], NONE].includes(labels[other]) || data.texts[other] === data.texts[entry];
  return [entry, ...spellings.get(spellingOf(entry)).filter((e) => e !== entry && isAlong(e))];
}
