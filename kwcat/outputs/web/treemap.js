// Where the tiles go: a squarified treemap (Bruls, Huizing and van Wijk 2000), in pages.

const SMALLEST_TILE = 2400; // Square pixels.
const STRAGGLERS = 6; // So few get no page of their own, and are listed under the last.
const STRETCHES = [1.5, 2.1, 1.1, 2.8]; // Names are wide, so tiles are too. Each is tried in turn.

/** A box {x, y, width, height} for each of some positive values in falling order. */
function squarify(values, width, height) {
  const scale = (width * height) / sum(values, (value) => value);
  const areas = values.map((value) => value * scale);
  const boxes = [];
  let [x, y] = [0, 0];
  while (boxes.length < areas.length) {
    const isColumn = width - x >= height - y;
    const side = isColumn ? height - y : width - x;
    const thickness = (strip) => sum(strip, (area) => area) / side;
    const worstAspect = (strip) => {
      const square = thickness(strip) ** 2;
      return Math.max(...strip.map((area) => Math.max(square / area, area / square)));
    };
    const strip = [areas[boxes.length]];
    for (const area of areas.slice(boxes.length + 1)) {
      if (worstAspect([...strip, area]) > worstAspect(strip)) break;
      strip.push(area);
    }
    const depth = thickness(strip);
    let along = 0;
    for (const length of strip.map((area) => area / depth)) {
      boxes.push(
        isColumn
          ? { x, y: y + along, width: depth, height: length }
          : { x: x + along, y, width: length, height: depth },
      );
      along += length;
    }
    if (isColumn) x += depth;
    else y += depth;
  }
  return boxes;
}

/** The groups as tiles {group, box, face}, or null if one has no room for its name and figure. */
function layOut(groups, measure, width, height) {
  const values = groups.map((group) => group[measure]);
  for (const stretch of STRETCHES) {
    const tiles = squarify(values, width / stretch, height).map((narrow, rank) => ({
      group: groups[rank],
      box: { ...narrow, x: narrow.x * stretch, width: narrow.width * stretch },
    }));
    // The smallest is the likeliest to fail.
    const hasRoom = (tile) => (tile.face = fitFace(tile.group, measure, tile.box));
    if (tiles.toReversed().every(hasRoom) || groups.length === 1) return tiles;
  }
  return null;
}

/** The tiles of one page: as many of the ranked groups, from the first, as stay legible. */
function fillPage(ranked, measure, width, height) {
  const room = (width * height) / SMALLEST_TILE;
  let total = 0;
  const crowded = ranked.findIndex((group) => group[measure] * room < (total += group[measure]));
  for (let count = crowded < 0 ? ranked.length : Math.max(crowded, 1); ; count--) {
    const tiles = layOut(ranked.slice(0, count), measure, width, height);
    if (tiles) return tiles;
  }
}

/** A function that gives the pages up to a wanted one, or to the last. Each is laid out once. */
function mapPages(ranked, measure, width, height) {
  const pages = [];
  let start = 0;
  return (wanted) => {
    while ((!start || ranked.length - start > STRAGGLERS) && pages.length <= wanted) {
      pages.push(fillPage(ranked.slice(start), measure, width, height));
      start += pages.at(-1).length;
    }
    return pages.slice(0, wanted + 1);
  };
}
