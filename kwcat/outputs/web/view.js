// What is on show of the model: all of it, or what a search finds, in the order of the page.

const [BY_NAME, BY_TEXT] = [1, 2]; // An entry is found by a name above it, or by its own text.

const FIRST_FOLLOWERS = 3; // Of a large page, so that the next page stays in sight.

let foldedTexts = null;

function buildView(model, query) {
  const terms = searchTerms(query);
  const isSearch = terms.length > 0;
  const isNamed = (name) => Boolean(name) && hasTerms(fold(name), terms);
  const hits = new Uint8Array(data.texts.length).fill(BY_TEXT);
  const namedCategories = model.byLabel.map((own) => isNamed(own?.name) || isNamed(own?.parent));
  if (isSearch) {
    foldedTexts ??= data.texts.map(fold);
    const namedParts = model.subcategories.map(isNamed);
    foldedTexts.forEach((text, entry) => {
      if (hasTerms(text, terms)) return;
      const isUnderName = namedCategories[model.labels[entry]] || namedParts[model.parts[entry]];
      hits[entry] = isUnderName ? BY_NAME : 0;
    });
  }
  const view = { model, terms, isSearch, hits };
  const categories = model.categories
    .map((category) => narrowed(view, category))
    .filter((category) => category.shown.length || namedCategories[category.label])
    .sort(byMatches);
  const onShow = (entries) => entries.filter((entry) => hits[entry]);
  return Object.assign(view, narrowed(view, whole), {
    categories,
    unplaced: onShow(model.unplaced).sort(byRank(view)),
    weak: onShow([...model.weak]).sort((a, b) => model.fits[a] - model.fits[b]),
  });
}

/** A group with its entries that are `shown`, and those that are `found` by their own text. */
function narrowed({ hits, isSearch }, group) {
  if (!isSearch) return { ...group, shown: group.entries, found: group };
  const shown = group.entries.filter((entry) => hits[entry]);
  return { ...group, shown, found: measured(shown.filter((entry) => hits[entry] === BY_TEXT)) };
}

const byMatches = (a, b) => byWeight(a.found, b.found) || byWeight(a, b);
const weightOf = (entry) => data.volumes?.[entry] ?? data.repeats?.[entry] ?? 1;

/** The order of entries: matches first, then the weightiest, then the best fit. */
function byRank({ hits, model: { fits } }) {
  return (a, b) => hits[b] - hits[a] || weightOf(b) - weightOf(a) || fits[b] - fits[a];
}

/** A group's entries on show, in order. They are sorted only once somebody looks. */
const membersOf = (view, group) => (group.members ??= group.shown.slice().sort(byRank(view)));

/** A category's subcategories that have entries on show, and its entries that are in none. */
function outlineOf(view, category) {
  const { parts, subcategories } = view.model;
  const groups = [...groupBy(category.entries, (entry) => parts[entry])].map(([part, entries]) =>
    narrowed(view, {
      ...measured(entries),
      name: subcategories[part],
      key: `${category.key} ${part}`,
    }),
  );
  return {
    parts: groups.filter((group) => group.name && group.shown.length).sort(byMatches),
    loose: groups.find((group) => !group.name && group.shown.length),
  };
}

/** A group's entries on show, as lines: the keywords of one page together, their leader first. */
function pageLines(view, group) {
  const { model, hits } = view;
  const pages = [...groupBy(membersOf(view, group), (entry) => mainOf(model, entry) ?? entry)].map(
    ([main, entries]) => ({ main, ...measured(entries), hit: hits[entries[0]] }),
  );
  pages.sort((a, b) => b.hit - a.hit || byWeight(a, b));
  return pages.flatMap((page) => {
    const followers = page.entries.filter((entry) => entry !== page.main);
    if (followers.length === page.entries.length)
      return followers.map((entry) => ({ entry, absentMain: leaderText(page.main) }));
    const isOpen = view.isSearch || place.lengths[`m${page.main}`];
    const count = isOpen || followers.length <= 2 * FIRST_FOLLOWERS ? Infinity : FIRST_FOLLOWERS;
    return [
      { entry: page.main, page: followers.length ? page : null },
      ...followers.map((entry, i) => ({
        entry,
        isFollower: true,
        isFolded: i >= count,
        rest: i === count - 1 && { key: `m${page.main}`, size: followers.length - count },
      })),
    ];
  });
}
