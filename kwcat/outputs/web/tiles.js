// What a tile says. Its text is measured first, so that nothing is ever cut short.

const TYPE_SIZES = [15, 13, 11.5];
const [LINE_HEIGHT, SMALL_TYPE, TILE_GAP] = [1.25, 0.86, 4]; // As in map.css.
// A name may break after a space, anywhere in an unspaced script, and within a very long word.
const PIECE = new RegExp(
  `(?:${UNSPACED.source}\\p{M}*|(?:(?!${UNSPACED.source})\\S){1,24}) ?`,
  "gu",
);

const ruler = element("canvas").getContext("2d");
const fontFamily = getComputedStyle(document.body).fontFamily;
const widths = new Map();

function textWidth(text, size, weight = 400) {
  const key = `${size} ${weight} ${text}`;
  if (!widths.has(key)) {
    ruler.font = `${weight} ${size}px ${fontFamily}`;
    widths.set(key, ruler.measureText(text).width + 1);
  }
  return widths.get(key);
}

/** A name in lines of at most `width`, or null if a word is wider than that. */
function wrapName(name, size, width) {
  const fits = (line) => textWidth(line.trimEnd(), size, 700) <= width;
  const lines = [];
  for (const piece of legible(name, 80).replace(/\s+/g, " ").match(PIECE) ?? []) {
    if (lines.length && fits(lines.at(-1) + piece)) lines.push(lines.pop() + piece);
    else if (fits(piece)) lines.push(piece);
    else return null;
  }
  return lines;
}

/** The ways to give a group's size or volume, from the longest to the shortest. */
function figuresOf(group, measure) {
  const share = percent(group[measure] / whole[measure]);
  if (measure === "volume") return [`${brief(group.volume)} · ${share}`, brief(group.volume)];
  const size = counted(group.size, data.noun);
  return [`${size} · ${share}`, size, amount(group.size)];
}

/** The largest type in which a box holds the group's whole name and figure. Null if none does. */
function fitFace(group, measure, box) {
  for (const size of TYPE_SIZES) {
    const padding = size - 6;
    const width = box.width - TILE_GAP - 2 * padding;
    const lines = wrapName(group.name, size, width);
    if (!lines) continue;
    const small = SMALL_TYPE * size;
    const spare = box.height - TILE_GAP - padding - LINE_HEIGHT * (lines.length * size + small);
    const fits = (text) => textWidth(text, small) <= width;
    const figure = spare >= 0 && figuresOf(group, measure).find(fits);
    const rows = Math.floor((spare - padding) / (1.35 * small));
    if (figure) return { size, padding, lines, figure, fits, rows };
  }
  return null;
}

/** The name, the figure, and those of the group's first parts or members that fit whole. */
function drawFace(view, group, { size, padding, lines, figure, fits, rows }) {
  const contents = rows > 1 ? contentsOf(view, group).map((text) => legible(text, 80)) : [];
  const words = contents.filter(fits).slice(0, rows);
  const face = element(
    "span.face",
    element("strong", ...lines.map((line) => element("bdi", line))),
    element("span.value", figure),
    element("span.words", ...words.map((text) => element("bdi", text))),
  );
  return styled(face, { size, padding });
}

function contentsOf(view, group) {
  if (group.categories) return group.categories.map((category) => category.name);
  const parts = outlineOf(view, group).parts.map((part) => part.name);
  const members = membersOf(view, narrowed(view, group)).slice(0, 30);
  return [...new Set([...parts, ...members.map((entry) => data.texts[entry])])];
}
