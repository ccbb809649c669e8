// The headline and its figures, and what a search found.

function drawHeader({ categories, parents, weak, unplaced, mains }) {
  const used = categories.filter((category) => category.size);
  const placed = whole.size - sizeOf(unplaced);
  const start = unplaced.length
    ? `${amount(placed)} of ${amount(whole.size)} placed`
    : counted(placed, data.noun);
  byId("headline").textContent = `${start} in ${counted(used.length, "category")}`;
  byId("lead").replaceChildren(...(used.length > 1 ? describeLargest(used[0]) : []));

  const pages = Object.keys(mains).length && new Set(allEntries.map((e) => mainOf(model, e) ?? e));
  const figures = [
    unplaced.length && figure("Not placed", sizeOf(unplaced), "unplaced"),
    hasVolumes && figure("Total volume", whole.volume),
    data.split && figure("Distinct tags", new Set(data.texts).size),
    parents.length && figure("Parents", parents.filter((parent) => !parent.isRest).length),
    pages && figure("Main keywords", pages.size),
    figure(weak.size ? "Weak fits to review" : "Weak fits", sizeOf([...weak]), weak.size && "weak"),
  ];
  byId("figures").replaceChildren(...figures.filter(Boolean));
}

/** With `section`, the title leads there. */
function figure(title, value, section) {
  const review = () => {
    if (byId(`${section}-section`).hidden) go({ query: "" });
    jumpTo(byId(`${section}-section`), byId(section).querySelector("tbody input"));
  };
  return element(
    "div",
    element("dt", section ? button("link", review, title) : title),
    element("dd", value < 1e10 ? amount(value) : brief(value)),
  );
}

function describeLargest(category) {
  const share = whole.volume
    ? `${percent(category.volume / whole.volume)} of the volume`
    : `${percent(category.size / whole.size)} of the ${plural(data.noun)}`;
  return ["The largest is ", element("strong", userText(category.name, 80)), `, with ${share}.`];
}

function drawMatches({ isSearch, found, shown }) {
  const volume = hasVolumes && found.size ? `, volume ${amount(found.volume)}` : "";
  const byName = sizeOf(shown) - found.size;
  const others = byName ? `; ${amount(byName)} more by the name of their category` : "";
  byId("status").textContent = isSearch
    ? `${counted(found.size, data.noun)} found${volume}${others}`
    : "";
  byId("select-found").hidden = byId("download-found").hidden = !isSearch || !found.size;
}
