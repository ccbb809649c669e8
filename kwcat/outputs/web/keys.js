// The keys that work anywhere outside a text field.

const LINES = "tbody tr, summary, .more";
const ENTRY_KEYS = { a: acceptRunnersUp, c: confirmEntries, m: moveEntries };
const CATEGORY_KEYS = { r: renameCategory, m: mergeCategory };

function onKey(event) {
  if (byId("picker").open || event.target === byId("search") || event.altKey) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) command();
}

function commandFor({ key: pressed, target, ctrlKey, metaKey, shiftKey }) {
  const key = pressed.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key];

  const line = target.closest(LINES);
  const step = { arrowdown: 1, arrowup: -1 }[key];
  if (line && step) return () => focusNextLine(line, step);
  if (line?.matches(".category > *") && key in CATEGORY_KEYS && !selection.size)
    return () => CATEGORY_KEYS[key](line.group);
  // A key acts on the row that has the focus, or on all ticked rows if that is one of them.
  const isAlone = line?.entry !== undefined && !selection.has(line.entry);
  const entries = isAlone ? withVariants(model, line.entry) : [...selection];
  if (key in ENTRY_KEYS && entries.length) return () => ENTRY_KEYS[key](entries);
  return { "/": () => byId("search").focus(), u: undo, n: addCategory, escape: clearSelection }[
    key
  ];
}

function focusNextLine(line, step) {
  const lines = [...line.closest("section").querySelectorAll(LINES)].filter((node) =>
    node.checkVisibility(),
  );
  const next = lines[lines.indexOf(line) + step];
  (next?.querySelector("input") ?? next)?.focus();
}
