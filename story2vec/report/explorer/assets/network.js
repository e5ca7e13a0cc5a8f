// A story's character network as it stands after a scene.

const ROLE_NAMES = { P: "protagonist", M: "main", m: "minor", e: "extra", "-": "not yet seen" };
const NAMES_DRAWN = 24;

/** A node's or an edge's label. Step -1 lies before the first talk. */
const labelAt = (part, step) => part.labels[step] ?? "-";

function graphOf(network) {
  const nodes = network.names.map((name, number) => ({ name, number, labels: network.labels[number] }));
  const edges = network.edges.map(([source, target], number) => ({
    source: nodes[source],
    target: nodes[target],
    labels: network.edgeLabels[number],
  }));
  return { nodes, edges, directed: network.directed };
}

/** Returns the function that draws {step, present, pointed}. The two directions of a tie bend apart. */
function networkDrawing(node, { nodes, edges, directed }, onPointed) {
  const svg = d3.select(node);
  const [ties, cast, letters, names] = ["edges", "nodes", "letters", "names"].map((name) => svg.append("g").attr("class", name));
  let [width, height, shown] = [0, 0, null];

  function curve({ source, target }) {
    const bend = directed ? 0.08 : 0;
    const x = (source.x + target.x) / 2 + (target.y - source.y) * bend;
    const y = (source.y + target.y) / 2 - (target.x - source.x) * bend;
    return { path: `M${source.x},${source.y}Q${x},${y} ${target.x},${target.y}`, x, y };
  }

  function draw(state) {
    shown = state;
    if (!width) return;
    const { step, present, pointed } = state;
    const label = (part) => labelAt(part, step);
    const current = edges.filter((edge) => label(edge) !== "-").sort((a, b) => "LMH".indexOf(label(a)) - "LMH".indexOf(label(b)));
    const theirs = current.filter((edge) => edge.source === pointed || edge.target === pointed);
    const lit = new Set(pointed ? [pointed, ...theirs.flatMap((edge) => [edge.source, edge.target])] : nodes);

    ties
      .selectAll("path")
      .data(current)
      .join("path")
      .attr("d", (edge) => curve(edge).path)
      .attr("data-label", label)
      .classed("dim", (edge) => pointed && !theirs.includes(edge));
    const people = cast
      .selectAll("g")
      .data(nodes)
      .join((entering) => entering.append("g").call((group) => group.append("circle")).call((group) => group.append("text")))
      .attr("transform", ({ x, y }) => `translate(${x},${y})`)
      .attr("data-label", label)
      .classed("present", (person) => present.includes(person.number))
      .classed("dim", (person) => !lit.has(person));
    people.select("circle").attr("r", (person) => RADII[label(person)]);
    people.select("text").text((person) => ("PMm".includes(label(person)) ? label(person) : ""));

    const spoken = theirs.filter((edge) => edge.source === pointed);
    drawLabels(letters, spoken.map((edge) => ({ ...curve(edge), text: label(edge), size: 10 })));

    const circles = nodes.filter((person) => label(person) !== "-" && lit.has(person)).map((person) => {
      const isLead = "PM".includes(label(person));
      const look = { radius: RADII[label(person)], size: isLead ? 12 : 10, kind: isLead ? "chosen" : null };
      return { ...person, ...look, text: shorten(person.name, 20), first: person === pointed };
    });
    const wanted = circles.sort((a, b) => b.first - a.first || b.radius - a.radius).slice(0, NAMES_DRAWN);
    const obstacles = circles.filter(({ radius }) => radius > RADII.e);
    drawLabels(names, placeLabels(wanted, obstacles, width, height, getComputedStyle(node).fontFamily));
  }

  svg.on("pointerleave", (event) => event.pointerType === "mouse" && onPointed(null)).on("pointermove click", (event) => {
    const [x, y] = d3.pointer(event, node);
    const gap = (person) => Math.hypot(person.x - x, person.y - y) - RADII[labelAt(person, shown.step)];
    const closest = d3.least(nodes, gap);
    onPointed(gap(closest) < 8 ? closest : null);
  });
  onResize(node.parentNode, (...size) => {
    [width, height] = size;
    layOut(nodes, edges, width, height);
    draw(shown);
  });
  return draw;
}

/** A character's role and ties, in words. */
function describe(person, edges, step) {
  const spoken = edges.filter((edge) => edge.source === person);
  const tiers = [..."HML"].map((tier) => {
    const listeners = spoken.filter((edge) => labelAt(edge, step) === tier).map((edge) => edge.target.name);
    const more = listeners.length > 5 ? ` and ${listeners.length - 4} more` : "";
    return listeners.length ? ` ${tier} to ${listeners.slice(0, more ? 4 : 5).join(", ")}${more}.` : "";
  });
  return `${person.name}: ${ROLE_NAMES[labelAt(person, step)]}.${tiers.join("")}`;
}
