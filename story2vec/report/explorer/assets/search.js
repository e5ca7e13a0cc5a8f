// A search box that offers stories as one types.

const OPTIONS_AT_ONCE = 60; // More are added as the list is scrolled.

/** Make an input a combobox. `onFound` is called with all the stories that fit, and with null once the box is left. */
function searchBox(input, onChosen, { onFound = () => {}, isOffered = () => true }) {
  const list = element("ul", { id: `${input.id}-results`, role: "listbox", "aria-label": "Stories", tabindex: -1 });
  const note = element("p", { class: "note", role: "status" });
  const popup = element("div", { class: "results" }, note, list);
  let [found, active] = [[], 0];
  const attributes = { role: "combobox", "aria-controls": list.id, autocomplete: "off", spellcheck: "false" };
  for (const [name, value] of Object.entries({ ...attributes, maxlength: 300 })) input.setAttribute(name, value);
  input.after(popup);

  function option(story, place) {
    const state = { id: `${list.id}-${place}`, role: "option", "aria-selected": false };
    const parts = [story.own && diamond(), element("b", {}, story.name), element("small", {}, factsOf(story))];
    const node = element("li", state, parts);
    node.addEventListener("click", () => choose(story));
    return node;
  }

  function listUpTo(count) {
    const start = list.children.length;
    list.append(...found.slice(start, count).map((story, place) => option(story, start + place)));
  }

  function activate(place) {
    list.children[active]?.setAttribute("aria-selected", false);
    active = (place + found.length) % found.length;
    listUpTo(active + OPTIONS_AT_ONCE);
    const node = list.children[active];
    node?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", node?.id ?? "");
    if (node)
      list.scrollTop = clamp(list.scrollTop, node.offsetTop + node.offsetHeight - list.clientHeight, node.offsetTop);
  }

  /** The list ends above the foot of the screen, or above a phone's keyboard. */
  function fitOnScreen() {
    if (popup.hidden) return;
    const room = () => visualViewport.offsetTop + visualViewport.height - list.getBoundingClientRect().top - 16;
    if (room() < visualViewport.height / 2) input.scrollIntoView();
    list.style.maxHeight = `${clamp(room(), 96, 440)}px`;
  }

  function offer() {
    const isOpen = document.activeElement === input && input.value.trim() !== "";
    const result = isOpen ? findStories(input.value, stories.filter(isOffered)) : { found: [] };
    found = result.found;
    const count = result.isGuess ? "Did you mean:" : counted(found.length, "story", "stories");
    note.textContent = found.length ? count : "No story fits.";
    popup.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    list.replaceChildren();
    fitOnScreen();
    activate(0);
    onFound(isOpen ? found : null);
  }

  function choose(story) {
    input.value = "";
    offer();
    if (story) onChosen(story);
  }

  for (const type of ["input", "focus", "blur"]) input.addEventListener(type, offer);
  visualViewport.addEventListener("resize", fitOnScreen);
  // The input must keep the focus, or the list would close before the click.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("scroll", () => {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) listUpTo(list.children.length + OPTIONS_AT_ONCE);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter" && found.length) choose(found[active]);
    else if (event.key === "Escape") choose(null);
    else return;
    event.preventDefault();
  });
  offer();
}
