// What the buttons and keys do: each asks what it must, makes a correction and says so.

function correct(correction, message) {
  record(journals[place.stop], correction);
  for (const entry of correction.entries ?? []) selection.delete(entry);
  rebuild(message);
}

function describeEntries(entries) {
  const size = sizeOf(entries);
  if (entries.some((entry) => spellingOf(entry) !== spellingOf(entries[0])))
    return counted(size, data.noun);
  const others = entries.length > 1 ? ` and ${counted(entries.length - 1, "other spelling")}` : "";
  return quoted(data.texts[entries[0]]) + others;
}

/** The category that is the runner-up of most of these entries. */
function commonRunnerUp(entries) {
  const contested = entries.filter((entry) => runnerUpOf(model, entry));
  return heirOf({ labels: model.runnersUp, byLabel: model.byLabel }, contested);
}

function moveEntries(entries) {
  const what = describeEntries(entries);
  const move = (target, name) =>
    correct({ kind: "move", entries, ...target }, `Moved ${what} to ${quoted(name)}.`);
  pick({
    title: `Move ${what} to`,
    prompt: "Find a category, or name a new one",
    optionsFor: (name) => [
      ...categoryOptions(model.categories, name, commonRunnerUp(entries), (category) =>
        move({ to: category.label }, category.name),
      ),
      ...(name && !namedCategory(name)
        ? [{ text: `New category ${quoted(name)}`, run: () => move({ name }, name) }]
        : []),
    ],
  });
}

function acceptRunnersUp(chosen) {
  const entries = chosen.filter((entry) => runnerUpOf(model, entry));
  if (!entries.length) return;
  const targets = [...new Set(entries.map((entry) => runnerUpOf(model, entry)))];
  const where = targets.length > 1 ? "their runners-up" : quoted(targets[0].name);
  correct({ kind: "accept", entries }, `Moved ${describeEntries(entries)} to ${where}.`);
}

function confirmEntries(chosen) {
  const entries = chosen.filter((entry) => model.weak.has(entry));
  if (entries.length)
    correct({ kind: "confirm", entries }, `Confirmed ${describeEntries(entries)}.`);
}

function addCategory() {
  const add = (name) => {
    correct({ kind: "add", name }, `Added ${quoted(name)}. Move ${plural(data.noun)} into it.`);
    openGroup(model.byLabel.at(-1));
  };
  const option = (name, existing) =>
    existing
      ? { text: `Go to ${quoted(existing.name)}`, remark: "exists", run: () => openGroup(existing) }
      : { text: `Add ${quoted(name)}`, run: () => add(name) };
  pick({
    title: "Add a category",
    prompt: "Its name",
    optionsFor: (name) => (name ? [option(name, namedCategory(name))] : []),
  });
}

function renameCategory(category) {
  const { label, name: old } = category;
  const rename = (name) =>
    name !== old &&
    correct({ kind: "rename", label, name }, `Renamed ${quoted(old)} to ${quoted(name)}.`);
  const option = (name, other) =>
    other && other.label !== label
      ? {
          text: `Merge into ${quoted(other.name)}`,
          remark: "it has that name",
          run: () => merge(category, other),
        }
      : { text: `Rename to ${quoted(name)}`, run: () => rename(name) };
  pick({
    title: `Rename ${quoted(old)}`,
    prompt: "The new name",
    value: old,
    optionsFor: (name) => (name ? [option(name, namedCategory(name))] : []),
  });
}

function mergeCategory(category) {
  const others = model.categories.filter((other) => other.label !== category.label);
  const likely = commonRunnerUp(category.entries);
  pick({
    title: `Merge ${quoted(category.name)} into`,
    prompt: "Find a category",
    optionsFor: (name) => categoryOptions(others, name, likely, (other) => merge(category, other)),
  });
}

function merge({ label, name }, other) {
  const message = `Merged ${quoted(name)} into ${quoted(other.name)}.`;
  correct({ kind: "merge", label, to: other.label }, message);
}

function chooseParent({ label, name }) {
  const names = model.parents.filter((parent) => !parent.isRest).map((parent) => parent.name);
  const option = (parent, text) => ({
    text,
    run: () => {
      correct({ kind: "adopt", label, parent }, `Put ${quoted(name)} under ${quoted(parent)}.`);
      openGroup(model.byLabel[label]);
    },
  });
  const optionsFor = (text) => {
    const terms = searchTerms(text);
    const found = names.filter((own) => hasTerms(fold(own), terms));
    const isNew = text && !names.some((own) => nameKey(own) === nameKey(text));
    return [
      ...found.sort((a, b) => a.localeCompare(b)).map((own) => option(own, legible(own, 80))),
      ...(isNew ? [option(text, `New parent ${quoted(text)}`)] : []),
    ];
  };
  pick({
    title: `Put ${quoted(name)} under`,
    prompt: "Find a parent, or name a new one",
    optionsFor,
  });
}

const CORRECTION_NAMES = {
  adopt: "a change of parent",
  move: "a move",
  accept: "a move",
  confirm: "a confirmation",
  add: "a new category",
  rename: "a new name",
  merge: "a merge",
};

function retrace(from, to, verb) {
  const journal = journals[place.stop];
  if (!journal[from].length) return;
  const { kind, entries } = shift(journal[from], journal[to]);
  rebuild(`${verb} ${CORRECTION_NAMES[kind]}${entries ? ` of ${describeEntries(entries)}` : ""}.`);
}

const undo = () => retrace("done", "undone", "Undid");
const redo = () => retrace("undone", "done", "Redid");

function discardCorrections() {
  const journal = journals[place.stop];
  const what = counted(journal.done.length, "correction");
  if (!confirm(`Discard ${what}?`)) return;
  journal.undone.push(...journal.done.splice(0).reverse());
  storeJournals();
  rebuild(`Discarded ${what}.`);
}
