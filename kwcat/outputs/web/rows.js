// Tables of entries: a category's members, the weak fits, and what was not placed.

const REVIEWS_A_PAGE = 12;
const LONG_TEXT = 240;

function drawReviews(view) {
  for (const kind of ["unplaced", "weak"]) {
    const lines = view[kind].map((entry) => ({ entry }));
    byId(`${kind}-section`).hidden = !lines.length;
    byId(`${kind}-count`).textContent = amount(sizeOf(view[kind]));
    byId(kind).replaceChildren(...entryTable(view, kind, lines, REVIEWS_A_PAGE));
  }
}

/** A table and its "show more" button. `key` is "weak", "unplaced" or that of a group. */
function entryTable(view, key, lines, step) {
  const entries = lines.map((line) => line.entry);
  const all = tickBox(entries, `Select all ${amount(sizeOf(entries))}`, (on) =>
    select(entries, on),
  );
  const head = element(
    "tr",
    element("th.tick", all),
    element("th.text", capital(data.noun)),
    key === "weak" && element("th.home", "Category"),
    element("th.other", key === "unplaced" ? "Nearest" : "Runner-up"),
    element("th.fit", "Fit"),
    hasVolumes && element("th.volume", "Volume"),
    element("th.actions", element("span.unseen", "Actions")),
  );
  const body = element("tbody");
  const render = (line) => entryRow(view, key, line, entries);
  const table = element("table", element("thead", keyed(head, `${key} head`)), body);
  const unfolded = lines.filter((line) => !line.isFolded);
  return [table, paged(body, key, unfolded, render, step)];
}

function entryRow(view, key, line, list) {
  const { model, terms } = view;
  const { entry } = line;
  const name = legible(data.texts[entry], 60);
  const act = (classes, command, label, ...content) => {
    // The second half of a double click would land on the row that has moved up.
    const run = ({ detail }) => detail < 2 && command(withVariants(model, entry));
    const node = button(classes, run, ...content);
    return Object.assign(node, { name: command.name, ariaLabel: label, title: label });
  };
  const [home, other] = [model.byLabel[model.labels[entry]], runnerUpOf(model, entry)];
  const accept = () =>
    act("chip", acceptRunnersUp, `Move ${name} to ${other.name}`, userText(other.name, 60));
  const tick = (isOn, event) => tickEntry(entry, list, isOn, event);
  const row = element(
    line.isFollower ? "tr.follower" : "tr",
    element("td.tick", tickBox([entry], `Select ${name}`, tick)),
    element("td.text", entryText(entry, terms), ...remarksOn(line)),
    key === "weak" && element("td.home", chip(home, terms)),
    element("td.other", other && styled(accept(), { hue: other.hue })),
    fitCell(model, entry),
    hasVolumes && element("td.volume", amount(data.volumes[entry])),
    element(
      "td.actions",
      model.weak.has(entry) &&
        act("link", confirmEntries, `Confirm ${name} in ${home.name}`, "Confirm"),
      act("link", moveEntries, `Move ${name} to another category`, "Move…"),
    ),
  );
  return Object.assign(keyed(row, `${key}:${entry}`), { entry });
}

const chip = ({ name, hue }, terms) =>
  styled(element("span.chip", userText(name, 60, terms)), { hue });

function entryText(entry, terms) {
  const text = data.texts[entry];
  const node = element("span", userText(text, LONG_TEXT, terms));
  const readAll = () => {
    node.replaceChildren(userText(text, Infinity, terms));
    Object.assign(node, { tabIndex: -1 }).focus();
  };
  if (text.length > LONG_TEXT) node.append(" ", button("link", readAll, "Read all"));
  return node;
}

/** How often an entry is repeated, and the page that it leads or belongs to. */
function remarksOn({ entry, page, absentMain, rest }) {
  const repeats = sizeOf([entry]);
  const remarks = [repeats > 1 && element("small", ` ×${amount(repeats)}`)];
  if (absentMain) remarks.push(element("small", " under ", userText(absentMain, 60)));
  if (page) {
    const volume = hasVolumes ? `, volume ${amount(page.volume)}` : "";
    const text = `main keyword of ${amount(page.entries.length)}${volume}`;
    const leads = button("leads", () => select(page.entries), text);
    remarks.push(" ", Object.assign(leads, { title: "One page can serve these. Select them." }));
  }
  if (rest) {
    const lengths = { [rest.key]: rest.size };
    const unfold = () => keepingPlace(() => go({ lengths: { ...place.lengths, ...lengths } }));
    remarks.push(" ", button("link.unfold", unfold, `and ${amount(rest.size)} more`));
  }
  return remarks;
}

function fitCell({ fits, weak, reviewed }, entry) {
  const mark = weak.has(entry)
    ? element("span.weak", "weak")
    : reviewed.has(entry) && element("span.reviewed", reviewed.get(entry));
  return element("td.fit", mark, fits[entry] < 0 ? "–" : (fits[entry] / FULL_FIT).toFixed(2));
}
