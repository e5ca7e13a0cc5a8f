// A story's character network as it stands after a scene.

const ROLE_NAMES = { P: "most central", M: "main", m: "minor", e: "extra", "-": "not yet seen" };
const AREA_OF_A_NAME = 9000; // The drawing shows one name for this many square pixels.
const TIES_LETTERED = 24; // With more ties, only the heaviest of the character under the pointer carry a label.

/** A character's label. Step -1 lies before the first talk. */
const labelAt = (person, step) => person.labels[step] ?? "-";

/** The two directions of a tie bend apart. Its letter stands at x and y, nearer to the speaker. */
function curveOf({ source, target }, directed) {
  const [dx, dy, bend] = [target.x - source.x, target.y - source.y, directed ? 0.09 : 0];
  const bent = { x: source.x + dx / 2 + dy * bend, y: source.y + dy / 2 - dx * bend };
  const t = directed ? 0.4 : 0.5;
  const [x, y] = ["x", "y"].map(
    (axis) => (1 - t) ** 2 * source[axis] + 2 * t * (1 - t) * bent[axis] + t ** 2 * target[axis],
  );
  return { path: `M${source.x},${source.y}Q${bent.x},${bent.y} ${target.x},${target.y}`, x, y };
}

/** Returns the function that draws {step, edges, present, pointed}. */
function networkDrawing(node, { nodes, edgesAt, directed }, onPointed) {
  const svg = d3.select(node);
  const [ties, letters, cast, names] = layersOf(svg, "edges", "letters", "nodes", "names");
  const scenesSoFar = (person, step) => d3.bisectRight(person.steps, step);
  const mostSeen = d3.least(nodes, ({ steps }) => -steps.length);
  let [width, height, shown] = [0, 0, null];

  /** A circle grows with the scenes that its character has had, and all shrink in a crowd. */
  function radiusOf(person, step) {
    const full = (scenesSoFar(mostSeen, step) * 2 + mostSeen.steps.length) / 3;
    const share = Math.min(scenesSoFar(person, step) / full, 1);
    const least = clamp(Math.sqrt((width * height) / nodes.length) / 11, 4, 8);
    return share ? least + 11 * share ** 0.75 : 2;
  }

  function draw(state) {
    shown = state;
    if (!width) return;
    const { step, edges, present, pointed } = state;
    const [label, radius] = [(person) => labelAt(person, step), (person) => radiusOf(person, step)];
    const current = [..."LMH"].flatMap((tier) => edges.filter((edge) => edge.label === tier));
    const theirs = current.filter((edge) => edge.source === pointed || edge.target === pointed);
    const lit = new Set(pointed ? [pointed, ...theirs.flatMap((edge) => [edge.source, edge.target])] : nodes);

    ties
      .selectAll("path")
      .data(current)
      .join("path")
      .attr("d", (edge) => curveOf(edge, directed).path)
      .attr("data-label", (edge) => edge.label)
      .classed("dim", (edge) => pointed && !theirs.includes(edge));
    const spoken = theirs.filter((edge) => edge.source === pointed).sort((a, b) => b.weight - a.weight);
    const lettered = pointed ? spoken.slice(0, TIES_LISTED) : current.length > TIES_LETTERED ? [] : current;
    const textOf = (edge) => (pointed ? weightText(edge.weight) : edge.label);
    const tieLabel = (edge) => ({ ...curveOf(edge, directed), text: textOf(edge), size: 9, kind: edge.label });
    drawLabels(letters, lettered.map(tieLabel));

    const people = cast
      .selectAll("g")
      .data(nodes)
      .join((entering) => entering.append("g").call((group) => ["circle", "text"].forEach((tag) => group.append(tag))))
      .attr("transform", ({ x, y }) => `translate(${x},${y})`)
      .attr("data-label", label)
      .classed("present", (person) => present.includes(person))
      .classed("dim", (person) => !lit.has(person));
    people.select("circle").attr("r", radius);
    people
      .select("text")
      .attr("font-size", (person) => 5 + radius(person) / 2)
      .text((person) => (radius(person) > 6 ? label(person) : ""));

    const leads = [pointed, ...[..."PM"].flatMap((role) => nodes.filter((person) => label(person) === role))];
    const maxNames = Math.round((width * height) / AREA_OF_A_NAME);
    const byPriority = new Set([...leads, ...nodes.slice(0, maxNames / 2), ...present, ...nodes]);
    const circles = [...byPriority]
      .filter((person) => lit.has(person) && label(person) !== "-")
      .map((person) => {
        const isLead = leads.includes(person);
        const look = { size: isLead ? 12 : 10, kind: isLead ? "chosen" : radius(person) > 10 ? "near" : null };
        return { x: person.x, y: person.y, radius: radius(person), text: shorten(person.name, 20), ...look };
      });
    const obstacles = circles.filter((circle) => circle.radius > 6);
    drawLabels(names, placeLabels(circles.slice(0, maxNames), obstacles, node));
  }

  svg.on("pointerleave", (event) => event.pointerType === "mouse" && onPointed(null));
  svg.on("pointermove click", (event) => {
    const [x, y] = d3.pointer(event, node);
    const gap = (person) => Math.hypot(person.x - x, person.y - y) - radiusOf(person, shown.step);
    const closest = d3.least(nodes, gap);
    onPointed(gap(closest) < 8 ? closest : null);
  });
  onResize(node.parentNode, (...size) => {
    [width, height] = size;
    layOut(nodes, edgesAt(Infinity), width, height, (person) => radiusOf(person, Infinity));
    draw(shown);
  });
  return draw;
}
