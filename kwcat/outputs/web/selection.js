// The ticked entries, and the bar at the foot of the page that acts on them and on corrections.

const selection = new Set();
let lastTicked = null; // Where a range starts.

function select(entries, isOn = true) {
  for (const entry of entries) selection[isOn ? "add" : "delete"](entry);
  for (const box of document.querySelectorAll("input[name=tick]")) showTick(box);
  drawBar();
}

const clearSelection = () => select([...selection], false);

function showTick(box) {
  box.checked = box.entries.length > 0 && box.entries.every((entry) => selection.has(entry));
  box.indeterminate = !box.checked && box.entries.some((entry) => selection.has(entry));
}

/** A tick box for some entries. `onTick` takes whether it is on, and the click. */
function tickBox(entries, label, onTick) {
  const box = Object.assign(element("input"), { type: "checkbox", name: "tick", entries });
  box.ariaLabel = label;
  box.onclick = (event) => onTick(box.checked, event);
  if (selection.size) showTick(box);
  return box;
}

/** Tick an entry of a list, and with Shift all from the last one. Spellings are ticked together. */
function tickEntry(entry, list, isOn, event) {
  const ends = [entry, event.shiftKey ? lastTicked : entry].map((own) => list.indexOf(own));
  const range = ends[1] < 0 ? [entry] : list.slice(Math.min(...ends), Math.max(...ends) + 1);
  lastTicked = entry;
  select(isOn ? range.flatMap((own) => withVariants(model, own)) : range, isOn);
}

function drawBar() {
  const chosen = [...selection];
  if (!chosen.length && byId("selected").contains(document.activeElement)) byId("bar").focus();
  byId("selected").hidden = !chosen.length;
  byId("selected-count").textContent = `${amount(sizeOf(chosen))} selected`;
  byId("accept-selected").hidden = !chosen.some((entry) => runnerUpOf(model, entry));
  byId("confirm-selected").hidden = !chosen.some((entry) => model.weak.has(entry));

  const journal = journals[place.stop];
  const { done, undone } = journal;
  byId("journal").hidden = !done.length && !undone.length;
  byId("journal-count").textContent = done.length
    ? `${counted(done.length, "correction")}, ${isUnsaved(journal) ? "not yet " : ""}downloaded.` +
      (isStored || !isUnsaved(journal) ? "" : " This browser cannot keep them over a reload.")
    : "";
  byId("undo").ariaDisabled = byId("discard").ariaDisabled = !done.length;
  byId("redo").ariaDisabled = !undone.length;

  byId("elsewhere").replaceChildren(...journals.flatMap(describeOtherStop));
  const isEmpty = [...byId("bar").children].every((part) => part.hidden || !part.children.length);
  byId("bar").classList.toggle("idle", isEmpty);
}

/** Corrections belong to the stop at which they were made, and wait there. */
function describeOtherStop({ done }, stop) {
  if (stop === place.stop || !done.length) return [];
  const count = counted(data.stops[stop].categories.length, "category");
  const text = `Kept at ${count}, and not in this view: ${counted(done.length, "correction")}.`;
  const back = () => {
    slideTo(stop);
    byId("slider").focus();
  };
  return element("p", element("span", text), button("link", back, `Back to ${count}`));
}
