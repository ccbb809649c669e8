// The outline: parents, categories, subcategories. What is inside is built only when it is opened.

const CATEGORIES_A_PAGE = 40;
const ENTRIES_A_PAGE = 40;
const FEW_MATCHES = 60; // A search that finds no more than this opens its categories.
const ROWS_OPENED = 400; // About so many rows are shown by "Expand all".
const PREVIEW_LETTERS = 300;

let toggled = {}; // What `toggledIn` gives for the stop on show.

function drawOutline(view) {
  const { model, categories, isSearch } = view;
  toggled = toggledIn(model);
  const hasFewMatches = isSearch && view.shown.length <= FEW_MATCHES;
  const expanded = isSearch ? "areMatchesExpanded" : "isExpanded";
  byId("expand").onclick = () =>
    go({ [expanded]: !place[expanded], toggled: { stop: place.stop, keys: {} } });
  byId("expand").textContent = place[expanded] ? "Collapse all" : "Expand all";
  byId("expand").hidden = hasFewMatches;
  byId("grouping").hidden = !model.subcategories.length || !Object.keys(model.mains).length;

  const weight = (group) => (whole.volume ? group.volume : group.size);
  const outline = {
    view,
    opensAll: place[expanded] || hasFewMatches,
    isShort: view.shown.length <= ROWS_OPENED,
    share: (group) => weight(group) / weight(categories[0].found) || 0,
  };
  const nodes =
    model.parents.length && !isSearch
      ? parentNodes(outline)
      : categoryList(outline, "categories", categories);
  if (!categories.length) nodes.push(element("p.empty", "No category to show."));
  byId("categories").replaceChildren(...nodes);
}

/** Parents start open, as far as a page of categories goes. */
function parentNodes(outline) {
  const { model, categories } = outline.view;
  const children = groupBy(categories, (category) => category.parent);
  let room = CATEGORIES_A_PAGE;
  return model.parents.map((parent) => {
    const own = children.get(parent.categories[0].parent);
    const isOpen =
      categories.length <= CATEGORIES_A_PAGE ||
      own.some(({ key }) => toggled[key]) ||
      (outline.opensAll && (room -= own.length) + own.length > 0);
    const summary = [
      ...groupLine(outline, narrowed(outline.view, parent), counted(own.length, "category")),
      preview(outline.view, own, []),
    ];
    return disclosure("parent", parent, summary, isOpen, () =>
      categoryList(outline, parent.key, own),
    );
  });
}

function categoryList(outline, key, categories) {
  const list = element("div");
  const lastOpen = categories.findLastIndex((category) => toggled[category.key]);
  const render = (category) => categoryNode(outline, category);
  return [list, paged(list, key, categories, render, CATEGORIES_A_PAGE, lastOpen + 1)];
}

function categoryNode(outline, category) {
  const { view, opensAll, isShort } = outline;
  const { parts, loose } =
    place.grouping === "pages" ? { parts: [], loose: category } : outlineOf(view, category);
  const members = (group) => {
    const isChosen = isShort || toggled[category.key] || toggled[group.key];
    const step = isChosen ? ENTRIES_A_PAGE : ROWS_OPENED / CATEGORIES_A_PAGE;
    return entryTable(view, `${group.key} rows`, pageLines(view, group), step);
  };
  const partNode = (part) => {
    const summary = [...groupLine(outline, part), preview(view, [], membersOf(view, part), 0.5)];
    return disclosure("part", part, summary, opensAll && isShort, () => members(part));
  };
  const summary = [
    ...groupLine(outline, category, view.isSearch && category.parent),
    preview(view, view.isSearch ? [] : parts, membersOf(view, category)),
  ];
  return disclosure("category", category, summary, opensAll, () => [
    categoryTools(category),
    ...parts.map(partNode),
    ...(loose?.shown.length ? members(loose) : []),
  ]);
}

function categoryTools(category) {
  const tool = (name, command, text) => Object.assign(button("link", command, text), { name });
  const tools = element(
    "div.category-tools",
    tool("rename", () => renameCategory(category), "Rename…"),
    model.categories.length > 1 && tool("merge", () => mergeCategory(category), "Merge into…"),
    model.parents.length > 0 && tool("parent", () => chooseParent(category), "Change parent…"),
    category.shown.length > 0 &&
      tool("all", () => select(category.shown), `Select all ${amount(sizeOf(category.shown))}`),
  );
  return keyed(tools, `${category.key} tools`);
}

function disclosure(kind, group, summary, isOpenAtFirst, content) {
  const line = Object.assign(keyed(element("summary.line", ...summary), group.key), { group });
  const details = element(`details.${kind}`, line);
  const fill = () => details.children[1] ?? details.append(element("div.content", ...content()));
  details.open = toggled[group.key] ?? isOpenAtFirst;
  if (details.open) fill();
  line.onclick = () => {
    setToggled({ [group.key]: !details.open });
    fill();
  };
  return group.hue === undefined ? details : styled(details, { hue: group.hue });
}

function setToggled(keys) {
  place.toggled = { stop: place.stop, keys: Object.assign(toggled, keys) };
  rememberPlace();
}

/** Open a category or parent, and go to it. */
function openGroup(group) {
  const parent = model.parents.find(({ categories }) => categories.includes(group));
  setToggled({ [group.key]: true, ...(parent && { [parent.key]: true }) });
  go({ query: "" });
  const line = [...document.querySelectorAll("summary")].find((own) => own.group.key === group.key);
  jumpTo(line, line);
}

/** During a search, the figures are those of the group's own matches, if it has any. */
function groupLine({ view, share }, group, remark) {
  const figures = group.found.size ? group.found : group;
  return [
    element(
      "span.title",
      element("span.name", userText(group.name, Infinity, view.terms)),
      remark && element("small", userText(remark, 60, view.terms)),
    ),
    !group.categories && styled(element("span.bar"), { share: share(group.found) }),
    element(
      "span.size",
      figures.size < group.size && element("b", `${amount(figures.size)} of `),
      amount(group.size),
    ),
    hasVolumes && element("span.volume", amount(figures.volume)),
  ];
}

/** What a closed group shows of itself: the groups within it, then its first members. */
function preview({ terms }, groups, entries, length = 1) {
  const pieces = groups.map(({ name }) => element("span.chip", userText(name, 60, terms)));
  let room = length * PREVIEW_LETTERS - sum(groups, ({ name }) => name.length + 4);
  const count = entries.findIndex((entry) => {
    if (room <= 0) return true;
    pieces.push(element("span.word", userText(data.texts[entry], 90, terms)));
    room -= Math.min(data.texts[entry].length, 90) + 4;
  });
  if (count > 0) pieces.push(element("span.word", `${amount(entries.length - count)} more`));
  const node = element("span.preview", ...pieces.flatMap((piece) => [piece, " "]));
  return Object.assign(node, { ariaHidden: true });
}
