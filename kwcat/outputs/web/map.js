// The map: a tile for each category or parent, its pages, and the arrow keys within it.

const HEIGHTS = [260, 400, 480, 560]; // The map takes the lowest at which one page holds it all.

let layout = null; // Kept while its inputs last, as a search or a turn of the page changes none.

function currentLayout(model, level, measure, width) {
  const inputs = [model, level, measure, width];
  if (inputs.every((input, i) => input === layout?.inputs[i])) return layout;
  const ranked = model[level].filter((own) => own[measure]).sort((a, b) => b[measure] - a[measure]);
  const heights = HEIGHTS.slice(ranked.length <= 4 || data.texts.length <= 30 ? 0 : 1);
  const holdsAll = (height) => ranked.length < 150 && layOut(ranked, measure, width, height);
  const height = heights.find(holdsAll) ?? HEIGHTS[2];
  return { inputs, height, ranked, upTo: mapPages(ranked, measure, width, height) };
}

function drawMap(view) {
  const { model } = view;
  const { measure, mapPage } = place;
  const level = model.parents.length ? place.level : "categories";
  byId("map-section").hidden = view.isSearch || !model[level].some((own) => own[measure]);
  byId("level").hidden = !model.parents.length;
  const map = byId("map");
  const width = map.clientWidth;
  if (!width) return;
  layout = currentLayout(model, level, measure, width);
  if (layout.drawnPage === mapPage) return;
  layout.drawnPage = mapPage;

  const { height, ranked } = layout;
  const pages = layout.upTo(mapPage);
  const tiles = pages.at(-1).map(({ group, box, face }, rank) => {
    const tile = button("tile", () => openGroup(group), face && drawFace(view, group, face));
    const parent = group.parent ? `, under ${group.parent}` : "";
    tile.title = tile.ariaLabel = `${group.name}: ${figuresOf(group, measure)[0]}${parent}`;
    tile.tabIndex = rank ? -1 : 0;
    tile.box = box;
    return styled(tile, {
      hue: group.hue,
      x: box.x / width,
      y: box.y / height,
      width: box.width / width,
      height: box.height / height,
    });
  });
  styled(map, { "map-width": width, "map-height": height }).replaceChildren(...tiles);
  const rest = ranked.slice(sum(pages, (page) => page.length));
  const stragglers = rest.length > STRAGGLERS ? [] : rest;
  drawStragglers(stragglers);
  drawPager(pages, ranked.length, rest.length > stragglers.length, level);
}

function drawStragglers(groups) {
  const chips = groups.map((group) => {
    const figure = element("small", ` ${figuresOf(group, place.measure).at(-1)}`);
    const node = button("chip", () => openGroup(group), userText(group.name, 80), figure);
    return styled(node, { hue: group.hue });
  });
  byId("stragglers").hidden = !groups.length;
  byId("stragglers").replaceChildren("Too small to draw:", ...chips);
}

function drawPager(pages, count, hasNext, level) {
  const total = (page) => sum(page, ({ group }) => group[place.measure]);
  const [page, last] = [pages.at(-1), sum(pages, (own) => own.length)];
  const range =
    page.length > 1 ? `${amount(last - page.length + 1)}–${amount(last)}` : amount(last);
  const what = place.measure === "volume" ? "volume" : plural(data.noun);
  const zoom = Number((total(pages[0]) / total(page)).toPrecision(2));
  const scale = zoom >= 1 ? `enlarged ${amount(zoom)}×` : `reduced to ${percent(zoom)}`;
  byId("pager").hidden = pages.length === 1 && !hasNext;
  byId("page").textContent =
    `${capital(level)} ${range} of ${amount(count)}: ` +
    `${percent(total(page) / whole[place.measure])} of the ${what}` +
    (pages.length > 1 ? `, ${scale} against the first page` : "");
  for (const [id, next, exists] of [
    ["larger", pages.length - 2, pages.length > 1],
    ["smaller", pages.length, hasNext],
  ]) {
    byId(id).ariaDisabled = !exists; // A disabled button would drop the keyboard's focus.
    byId(id).onclick = () => exists && go({ mapPage: next });
  }
}

// By key, the axis that it moves along, and which way.
const DIRECTIONS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowUp: ["y", -1],
  ArrowDown: ["y", 1],
};

/** The map is one stop for the Tab key. An arrow key goes to the tile with most of that edge. */
function moveInMap(event) {
  if (!(event.key in DIRECTIONS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [axis, sign] = DIRECTIONS[event.key];
  const span = ({ box }, along) => [
    box[along],
    box[along] + box[along === "x" ? "width" : "height"],
  ];
  const edge = (tile, side) => span(tile, axis)[side > 0 ? 1 : 0];
  const tile = event.target;
  const shared = (other) => {
    const [own, theirs] = [tile, other].map((one) => span(one, axis === "x" ? "y" : "x"));
    return Math.min(own[1], theirs[1]) - Math.max(own[0], theirs[0]);
  };
  const [next] = [...byId("map").children]
    .filter((other) => Math.abs(edge(other, -sign) - edge(tile, sign)) < 1 && shared(other) > 1)
    .sort((a, b) => shared(b) - shared(a));
  if (!next) return;
  [tile.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}
