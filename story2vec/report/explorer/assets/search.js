// A search box that offers stories as one types.

const SUGGESTIONS = 8;

/** Without case, accents or punctuation, unless that is all there is. */
function folded(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’.]/gu, "");
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || text.trim();
}

/** The stories that have every word typed, those whose titles fit best first. */
function findStories(typed) {
  const query = folded(typed);
  if (!query) return [];
  const words = query.split(" ");
  const rank = (story) => {
    story.folded ??= folded(story.title);
    story.searched ??= ` ${story.folded} ${folded(`${story.id} ${factsOf(story)}`)}`;
    const titles = [story.folded, story.folded.replace(/^(the|an?) | (the|an?)$/, "")];
    return [
      titles.includes(query),
      titles.some((title) => title.startsWith(query)),
      words.every((word) => ` ${story.folded}`.includes(` ${word}`)),
      words.every((word) => story.searched.includes(` ${word}`)),
      story.folded.replaceAll(" ", "").includes(words.join("")),
    ].indexOf(true);
  };
  const ranked = stories.map((story) => [rank(story), story]).filter(([place]) => place >= 0);
  return ranked.sort(([a], [b]) => a - b).map(([, story]) => story);
}

/** Make an input a combobox. `onFound` hears of all that fit, or of null once the box is left. */
function searchBox(input, onChosen, onFound = () => {}) {
  const list = element("ul", { id: `${input.id}-results`, role: "listbox", "aria-label": "Stories", tabindex: -1 });
  let [offered, active] = [[], 0];
  const attributes = { role: "combobox", "aria-controls": list.id, autocomplete: "off", spellcheck: "false" };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.after(list);

  function option(story, place) {
    const state = { id: `${list.id}-${place}`, role: "option", "aria-selected": place === active };
    const node = element(
      "li",
      state,
      markOf(story),
      element("b", {}, story.title),
      element("small", {}, factsOf(story)),
    );
    node.addEventListener("click", () => choose(story));
    return node;
  }

  function offer(place = 0) {
    const isOpen = document.activeElement === input && input.value.trim() !== "";
    const found = isOpen ? findStories(input.value) : [];
    offered = found.slice(0, SUGGESTIONS);
    active = (place + offered.length) % offered.length;
    const more = found.length - offered.length;
    const note = found.length ? more && `and ${more.toLocaleString("en")} more` : "No story fits.";
    list.replaceChildren(
      ...offered.map(option),
      note ? element("li", { class: "note", role: "presentation" }, note) : "",
    );
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    input.setAttribute("aria-activedescendant", offered.length ? `${list.id}-${active}` : "");
    onFound(isOpen ? found : null);
  }

  function choose(story) {
    input.value = "";
    offer();
    if (story) onChosen(story);
  }

  for (const type of ["input", "focus", "blur"]) input.addEventListener(type, () => offer());
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the list would close before the click
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") offer(active + 1);
    else if (event.key === "ArrowUp") offer(active - 1);
    else if (event.key === "Enter" && offered.length) choose(offered[active]);
    else if (event.key === "Escape") choose(null);
    else return;
    event.preventDefault();
  });
  offer();
}
