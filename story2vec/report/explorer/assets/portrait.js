// What a story is like: its tags and its tone. Predicted values are drawn in outline.

const chip = (text, basis) => element("li", { "data-basis": basis }, text);
const heading = (text, basis) => element("h2", {}, text, element("small", {}, basis));
const basesOf = (terms) => [...new Set(terms.map(({ basis }) => basis))].filter(Boolean).join(", ");

/** A list under a heading that says how its values came about. */
function labelledList(name, title, terms, items) {
  const parts = [heading(title, basesOf(terms)), element("ul", {}, items)];
  return items.length ? [element("section", { class: name }, parts)] : [];
}

function gauge({ name, value, share, basis }) {
  const level = element("i");
  level.style.width = `${100 * share}%`;
  const parts = [element("span", {}, name), element("b", {}, `${value}`), element("span", { class: "bar" }, level)];
  return chip(parts, basis);
}

function portraitOf(details) {
  return details.labelled.flatMap(({ view, tagHeading, numberHeading, numbers }) => {
    const tags = termsOf(details, view).filter(({ text }) => !numbers.some(({ name }) => name === text));
    const chips = tags.map(({ text, basis }) => chip(text, basis));
    return [
      ...labelledList("tags", tagHeading, tags, chips),
      ...labelledList("tone", numberHeading, numbers, numbers.map(gauge)),
    ];
  });
}
