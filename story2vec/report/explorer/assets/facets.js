// What the map is coloured and filtered by. A facet, such as Genre, sorts the stories into classes, such as Horror.

const COLOURS = 11; // map.css defines this many colours for classes.
const RAMP = ["#f0c24b", "#8fbf5a", "#35a08c", "#3573a8", "#7a3b9c"];
const NO_COLOUR = "var(--no-class)";

for (const facet of facets) {
  facet.predicted = new Set(facet.predicted);
  facet.classes = facet.classes.map(([name, rows], place, { length }) => {
    const ramp = d3.scaleLinear(d3.range(RAMP.length), RAMP)(((RAMP.length - 1) * place) / Math.max(length - 1, 1));
    const colour = facet.ordered ? ramp : place < COLOURS ? `var(--class-${place})` : null;
    return { facet, name, key: `${facet.key}:${name}`.toWellFormed(), rows: new Set(rows), colour };
  });
}

/** A story takes the colour of the rarest class that it is in, which says most about it, or of one that is picked. */
function colouring({ colour: facet, only }) {
  const picked = only.filter((group) => group.facet === facet);
  const groups = (picked.length ? picked : (facet?.classes ?? []).filter(({ colour }) => colour)).toReversed();
  return ({ row }) => {
    const group = groups.find(({ rows }) => rows.has(row));
    const colour = group ? colourOf(group) : facet ? NO_COLOUR : "var(--class-0)";
    return { colour, isPredicted: Boolean(facet?.predicted.has(row)), group };
  };
}

const colourOf = (group) => group.colour ?? "var(--accent)";

/** The stories that are in one of the picked classes of each facet, or null where none is picked. */
function filtered(only) {
  const byFacet = [...Map.groupBy(only, ({ facet }) => facet).values()];
  const fits = ({ row }) => byFacet.every((groups) => groups.some(({ rows }) => rows.has(row)));
  return only.length ? stories.filter(fits) : null;
}

function dot(colour, isPredicted) {
  const node = element("i", { class: isPredicted ? "dot hollow" : "dot" });
  node.style.color = colour;
  return node;
}

/** [{text, colour, isPredicted, group}]: what each look of a dot means. A `group` can be picked. */
function legendOf({ colour: facet, only }) {
  if (!facet) return [];
  const entry = (group) => ({ text: shorten(group.name, 24), colour: colourOf(group), group });
  const shown = facet.classes.filter((group) => group.colour || only.includes(group));
  const hasOthers = stories.some(({ own, row }) => !own && !shown.some(({ rows }) => rows.has(row)));
  const hasPredicted = stories.some(({ own, row }) => !own && facet.predicted.has(row));
  return [
    ...shown.map(entry),
    hasOthers && { text: facet.ordered ? "Unknown" : "Other", colour: NO_COLOUR },
    hasPredicted && { text: "Predicted", colour: "var(--ink)", isPredicted: true },
  ].filter(Boolean);
}

const titleOf = (facet) => marked(facet.name, facet.basis);
const filterName = ({ facet, name }, basis = facet.basis) => marked(shorten(`${facet.name}: ${name}`, 40), basis);

function toggle(group) {
  const others = route.only.filter((picked) => picked !== group);
  go({ only: route.only.includes(group) ? others : [...others, group] });
}

/** A menu of the classes that have no colour, and so no button. */
function rarerClasses(groups) {
  const sorted = groups.toSorted((a, b) => a.name.localeCompare(b.name));
  const options = sorted.map(({ name, rows }) => element("option", {}, `${shorten(name, 40)} (${rows.size})`));
  const prompt = element("option", {}, `${groups.length} more…`);
  const menu = element("select", { "aria-label": "Rarer values", "data-key": "" }, prompt, options);
  menu.addEventListener("change", () => toggle(sorted[menu.selectedIndex - 1]));
  return menu;
}

function showLegend({ colour: facet, only }) {
  const focusedKey = document.activeElement.dataset?.key;
  const entries = legendOf(route).map(({ text, colour, isPredicted, group }) => {
    if (!group) return element("span", {}, dot(colour, isPredicted), text);
    const state = { "aria-pressed": only.includes(group), "data-key": group.key, title: group.name };
    return button(state, () => toggle(group), dot(colour), text);
  });
  const rarer = facet?.classes.filter((group) => !group.colour && !only.includes(group)) ?? [];
  byId("legend").replaceChildren(...entries, rarer.length ? rarerClasses(rarer) : "");
  [...byId("legend").children].find(({ dataset }) => focusedKey !== undefined && dataset.key === focusedKey)?.focus();
  byId("colour").selectedIndex = facets.indexOf(facet);

  const chips = only.map((group) =>
    button({ "aria-label": `Remove the filter ${filterName(group)}` }, () => toggle(group), `${filterName(group)} ×`),
  );
  const count =
    only.length && `${filtered(only).length.toLocaleString("en")} of ${counted(stories.length, "story", "stories")}`;
  byId("filters").replaceChildren(...(count ? [element("span", {}, count), ...chips] : []));
}

function setUpFacets() {
  for (const [heading, members] of Map.groupBy(facets, (facet) => facet.heading)) {
    const options = members.map((facet) => element("option", {}, shorten(titleOf(facet), 40)));
    byId("colour").append(...(heading ? [element("optgroup", { label: heading }, options)] : options));
  }
  byId("colour").parentNode.hidden = !facets.length;
  byId("colour").addEventListener("change", ({ target }) => go({ colour: facets[target.selectedIndex] }));
  byId("own").hidden = !ownStories.length;
  byId("own").append(...ownStories.map((story) => link({ story }, {}, shortName(story, 40))));
}
