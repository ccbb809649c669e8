// The dialog in which a category is picked or a name is typed.

const MOST_OPTIONS = 200;

/** `optionsFor(text)` gives what may be chosen, each {text, remark, run}. Enter takes the first. */
function pick({ title, prompt, value = "", optionsFor }) {
  const [dialog, field, list] = ["picker", "picker-field", "picker-options"].map(byId);
  let current = 0;

  const point = (index) => {
    list.children[current]?.setAttribute("aria-selected", false);
    current = index;
    list.children[current]?.setAttribute("aria-selected", true);
    list.children[current]?.scrollIntoView({ block: "nearest" });
    field.setAttribute("aria-activedescendant", list.children[current]?.id ?? "");
  };
  const row = ({ text, remark, run }, index) =>
    Object.assign(element("li", element("bdi", text), remark && element("small", remark)), {
      id: `option-${index}`,
      role: "option",
      onclick: () => {
        dialog.close();
        run();
      },
    });
  field.oninput = () => {
    list.replaceChildren(...optionsFor(field.value.trim().replace(/\s+/g, " ")).map(row));
    point(0);
  };
  field.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (step) point((current + step + list.children.length) % list.children.length || 0);
    else list.children[current]?.click();
  };
  dialog.onclick = (event) => event.target === dialog && dialog.close(); // On the backdrop.
  byId("picker-cancel").onclick = () => dialog.close();

  byId("picker-title").textContent = title;
  Object.assign(field, { value, placeholder: prompt, ariaLabel: prompt });
  dialog.showModal();
  field.oninput();
  field.select();
}

/** What `kwcat assign` takes for one name, whatever its case and spacing. */
const nameKey = (name) => caseless(name).trim().replace(/\s+/g, " ").normalize("NFC");
const namedCategory = (name) => model.categories.find((own) => nameKey(own.name) === nameKey(name));

/** Options for the categories that the text finds: that of this name, the likely one, the rest. */
function categoryOptions(categories, text, likely, choose) {
  const [terms, named] = [searchTerms(text), namedCategory(text)];
  const rank = (category) => (category === named ? 0 : category === likely ? 1 : 2);
  return categories
    .filter((category) => category === named || hasTerms(fold(category.name), terms))
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
    .slice(0, MOST_OPTIONS)
    .map((category) => ({
      text: legible(category.name, 80),
      remark: [category === likely && "runner-up", category.parent, amount(category.size)]
        .filter(Boolean)
        .join(" · "),
      run: () => choose(category),
    }));
}
