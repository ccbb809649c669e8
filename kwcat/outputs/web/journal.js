// The corrections made at each stop, in order. The browser stores them under this report's
// identity, as numbers and typed names: no keyword is stored.

const STORE_KEY = `kwcat ${byId("data").dataset.identity}`;

let journals = storedJournals();
let isStored = true;

function storedJournals() {
  let stored = null;
  try {
    stored = JSON.parse(localStorage.getItem(STORE_KEY));
  } catch {
    // Storage is switched off, which the first correction will report.
  }
  // `downloaded` is how many of those that are `done` the last download held.
  return data.stops.map((_, stop) => stored?.[stop] ?? { done: [], undone: [], downloaded: 0 });
}

function storeJournals() {
  try {
    if (journals.some(({ done }) => done.length))
      localStorage.setItem(STORE_KEY, JSON.stringify(journals));
    else localStorage.removeItem(STORE_KEY);
    isStored = true;
  } catch {
    isStored = false;
  }
}

const isUnsaved = ({ done, downloaded }) => done.length > 0 && done.length !== downloaded;

function record(journal, correction) {
  if (journal.downloaded > journal.done.length) journal.downloaded = NONE;
  journal.done.push(correction);
  journal.undone = [];
  storeJournals();
}

/** Take the last correction of one list to the other, as undo and redo do, and return it. */
function shift(from, to) {
  const correction = from.pop();
  to.push(correction);
  storeJournals();
  return correction;
}
