// The corrected table as CSV, written as kwcat writes its tables so that `kwcat assign` reads it.

const FORMULA_START = new RegExp(`^(?:${data.formulaStart})`);

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = FORMULA_START.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** By title, the cell of a row {entry, volume, category}. */
function csvColumns(model) {
  const { parts, fits, mains, reviewed } = model;
  const leaders = new Set(Object.keys(mains).map((entry) => mainOf(model, entry)));
  // Where a move has left an entry without a page, the cell is empty, and kwcat finds it one.
  const mainCell = (entry) => {
    const main = mainOf(model, entry);
    const isAlone = main === entry && reviewed.get(entry) === "moved" && !leaders.has(entry);
    return isAlone ? null : leaderText(main);
  };
  const ofEntry = (cell) => (row) => (row.entry === undefined ? null : cell(row.entry));
  return Object.entries({
    [data.split ? "tag" : "keyword"]: ofEntry((entry) => data.texts[entry]),
    rows: data.split && ofEntry((entry) => sizeOf([entry])),
    volume: hasVolumes && ((row) => row.volume),
    category: (row) => row.category?.name,
    category_id: (row) => row.category?.id,
    subcategory: ofEntry((entry) => model.subcategories[parts[entry]]),
    fit: ofEntry((entry) => (fits[entry] < 0 ? null : fits[entry] / FULL_FIT)),
    runner_up: ofEntry((entry) => runnerUpOf(model, entry)?.name),
    canonical: Object.keys(data.canonical).length && ofEntry(spellingOf),
    main_keyword: leaders.size && ofEntry(mainCell),
    parent: model.parents.length && ((row) => row.category?.parent),
    weak: ofEntry((entry) => (model.weak.has(entry) ? "yes" : null)),
  }).filter(([, cell]) => cell);
}

/** A row for each of the input's, or with `split` for each tag. */
function csvRows(model) {
  const { entries, volumes } = (!data.split && data.rows) || { ...whole, volumes: data.volumes };
  return entries.map((entry, row) => ({
    entry,
    volume: volumes?.[row],
    category: model.byLabel[model.labels[entry]],
  }));
}

function saveCsv(rows, suffix) {
  const columns = csvColumns(model);
  const lines = rows.map((row) => columns.map(([, cell]) => csvCell(cell(row))).join());
  const text = [columns.map(([title]) => title).join(), ...lines, ""].join("\r\n");
  const link = element("a");
  // Without the byte-order mark, Excel misreads accents.
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = `categories-${model.categories.length}${suffix}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Everything, whatever the search. A category without keywords has a row of its own. */
function downloadTable() {
  const journal = journals[place.stop];
  const empty = model.categories.filter(({ size }) => !size).map((category) => ({ category }));
  saveCsv([...csvRows(model), ...empty], journal.done.length ? "-corrected" : "");
  journal.downloaded = journal.done.length;
  storeJournals();
  drawBar();
}

function downloadPart(entries, name) {
  const wanted = new Set(entries);
  saveCsv(
    csvRows(model).filter(({ entry }) => wanted.has(entry)),
    `-${name}`,
  );
}
