// The controls, and what each one draws again.

const [PRINTED_CATEGORIES, PRINTED_REVIEWS] = [500, 100];

let model, view;
let scrollBeforeSearch = 0;

function draw() {
  view = buildView(model, place.query);
  if (byId("search").value !== place.query) byId("search").value = place.query;
  drawMatches(view);
  drawMap(view);
  drawOutline(view);
  drawReviews(view);
  drawCurves(view);
  drawBar();
}

/** Change what is on show. */
function go(changes) {
  Object.assign(place, changes);
  draw();
  rememberPlace();
}

function drawStop() {
  byId("slider").value = place.stop;
  byId("slider").ariaValueText = counted(data.stops[place.stop].categories.length, "category");
  [...byId("stops").children].forEach((mark, i) => mark.classList.toggle("on", i === place.stop));
  drawHeader(model);
  draw();
}

/** Draw everything, after the corrections have changed. */
function rebuild(message = "") {
  model = buildModel(place.stop, journals[place.stop].done);
  keepingPlace(drawStop);
  byId("message").textContent = message;
}

function slideTo(stop) {
  const old = model;
  [place.stop, model] = [stop, buildModel(stop, journals[stop].done)];
  // Keys of categories mean others now, except that the page follows an open one to its heir.
  const opened = old.categories.filter(({ key }) => toggled[key]);
  const heirs = new Map(opened.map(({ key, entries }) => [key, heirOf(model, entries)?.key]));
  keepingPlace(drawStop, (key) => (/^[cp]/.test(key) ? heirs.get(key) : key));
  byId("message").textContent = "";
  rememberPlace();
}

function search() {
  const wasSearch = view.isSearch;
  if (!wasSearch) scrollBeforeSearch = scrollY;
  // What was closed opens again for new matches.
  for (const key in toggled) if (!toggled[key]) delete toggled[key];
  go({ query: byId("search").value, areMatchesExpanded: false });
  if (wasSearch && !view.isSearch) scrollTo(0, scrollBeforeSearch);
  else if (view.isSearch && topOf(byId("results")) < 0) byId("results").scrollIntoView();
}

function listen() {
  const clicks = {
    download: downloadTable,
    "download-found": () => downloadPart(view.found.entries, "matches"),
    "download-selected": () => downloadPart(selection, "selected"),
    "select-found": () => select(view.found.entries),
    "move-selected": () => moveEntries([...selection]),
    "accept-selected": () => acceptRunnersUp([...selection]),
    "confirm-selected": () => confirmEntries([...selection]),
    "clear-selected": clearSelection,
    add: addCategory,
    undo,
    redo,
    discard: () => journals[place.stop].done.length && discardCorrections(),
  };
  for (const [id, command] of Object.entries(clicks)) byId(id).onclick = command;
  for (const name of ["measure", "level", "grouping"]) {
    byId(name).querySelector(`[value=${place[name]}]`).checked = true;
    byId(name).onchange = ({ target }) =>
      go({ [name]: target.value, ...(name !== "grouping" && { mapPage: 0 }) });
  }
  byId("slider").oninput = ({ target }) => slideTo(target.valueAsNumber);
  byId("search").oninput = search;
  byId("map").onkeydown = moveInMap;
  new ResizeObserver(() => requestAnimationFrame(() => drawMap(view))).observe(byId("map"));

  addEventListener("keydown", onKey);
  addEventListener("popstate", rememberPlace); // Going back scrolls, and closes nothing.
  addEventListener("beforeunload", (event) => journals.some(isUnsaved) && event.preventDefault());
  addEventListener("storage", ({ key }) => {
    if (key !== STORE_KEY) return;
    journals = storedJournals(); // The same report is open in another tab.
    byId("picker").close();
    rebuild();
  });
  addEventListener("beforeprint", () => {
    for (const line of document.querySelectorAll(".parent:not([open]) > summary")) line.click();
    for (const more of document.querySelectorAll(":is(#categories, .parent > *) > .more"))
      more.showUpTo(PRINTED_CATEGORIES);
    for (const more of document.querySelectorAll(".review > .more")) more.showUpTo(PRINTED_REVIEWS);
  });
}

function start() {
  byId("slider").max = data.stops.length - 1;
  byId("detail").hidden = data.stops.length < 2;
  byId("stops").append(
    ...data.stops.map((stop) => element("span", amount(stop.categories.length))),
  );
  byId("stops").children[data.start].classList.add("own");
  byId("measure").hidden = !whole.volume;
  byId("report").classList.toggle("with-volumes", hasVolumes);
  byId("report").hidden = false;
  // Opened afresh, the page shows the stop that was being corrected.
  const corrected = journals.findIndex(({ done }) => done.length);
  if (!history.state && corrected >= 0) place.stop = corrected;
  listen();
  rebuild();
}

start();
