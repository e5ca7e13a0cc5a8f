// Characters in words: their parts, and the card with the ties of the one who is pointed at.

const TIES_LISTED = 6;

/** A weight is a count, in which a speech to several is shared among them. */
const weightText = (weight) => (weight ? `${weight < 1 ? Number(weight.toPrecision(1)) : Math.round(weight)}` : "–");

const partText = ({ part, chance }) => `${part.replaceAll(/[-_]/g, " ")}, ${chance}`;

function partsOf({ cast, readWords }) {
  const withParts = cast.filter(({ part }) => part);
  const chips = withParts.map((own) => chip([element("b", {}, own.name), ` ${partText(own)}`], PREDICTED));
  return labelledList("parts", "Parts", [{ basis: readWords ? PREDICTED : "predicted from the network alone" }], chips);
}

/** The card's content: who a character is, and their ties so far, by how much they speak to each. */
function tiesOf(person, traits, edges, step, directed) {
  const ties = new Map();
  for (const { source, target, weight } of edges.filter(({ source, target }) => [source, target].includes(person))) {
    const other = source === person ? target : source;
    ties.set(other, {
      to: 0,
      from: 0,
      name: other.name,
      ...ties.get(other),
      [source === person ? "to" : "from"]: weight,
    });
  }
  const sorted = [...ties.values()].sort((a, b) => b.to - a.to || b.from - a.from);
  const rows = sorted
    .slice(0, TIES_LISTED)
    .map(({ name, to, from }) => [name, ...(directed ? [to, from] : [to]).map(weightText)]);
  const facts = [
    ROLE_NAMES[labelAt(person, step)],
    traits.part && marked(partText(traits), PREDICTED),
    traits.gender && marked(traits.gender, traits.genderBasis),
  ];
  return [
    element("b", {}, person.name),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    rows.length && table(["Interactions", ...(directed ? ["To", "From"] : ["Weight"])], rows),
    sorted.length > rows.length && element("small", {}, `and ${sorted.length - rows.length} more`),
  ].filter(Boolean);
}

/** The card stands beside the drawing where there is room, or else under or over it, and always on the screen. */
function showTies(card, content) {
  card.replaceChildren(...(content ?? []));
  if (!content) return;
  const { left, right, top, bottom, width, height } = card.parentNode.getBoundingClientRect();
  const [across, down] = [card.offsetWidth, card.offsetHeight];
  const beside = left > across ? -across : right + across < document.documentElement.clientWidth ? width : 0;
  const y = beside ? 0 : innerHeight - bottom > top ? height : -down;
  card.style.left = `${beside}px`;
  card.style.top = `${clamp(y, 4 - top, innerHeight - top - down - 4)}px`;
}
