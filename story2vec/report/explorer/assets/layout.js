// Where a network's characters stand. They keep their places from scene to scene.

const TIE_LENGTHS = { H: 70, M: 75, L: 90 };
const MAX_IN_RING = 7;

/** Put a small cast in a ring, where no tie passes through a third character. */
function formRing(points) {
  const angle = ({ x, y }) => Math.atan2(y, x);
  points
    .toSorted((a, b) => angle(a) - angle(b))
    .forEach((point, place) => {
      const turn = (2 * Math.PI * place) / points.length - (points.length > 2 ? Math.PI / 2 : 0);
      [point.x, point.y] = [Math.round(1000 * Math.cos(turn)), Math.round(1000 * Math.sin(turn))];
    });
}

/** Pull the outer points inward, which leaves the crowded core more of the box. */
function pullInward(points) {
  for (const point of points) {
    const squeeze = (Math.hypot(point.x, point.y) || 1) ** -0.3;
    [point.x, point.y] = [point.x * squeeze, point.y * squeeze];
  }
}

/** Give each node an x and a y in a box, with room for the `radiusOf` that it has at the end. */
function layOut(nodes, edges, width, height, radiusOf) {
  const points = nodes.map((node) => ({ room: radiusOf(node) }));
  const links = edges.map(({ source, target, label }) => ({
    source: source.number,
    target: target.number,
    length: TIE_LENGTHS[label],
  }));
  const distance = ({ length, source, target }) => length * Math.min(source.room, target.room) * 0.11;
  const repulsion = d3.forceManyBody().strength(({ room }) => -25 * room);
  d3.forceSimulation(points)
    .force("links", d3.forceLink(links).distance(distance))
    .force("apart", repulsion)
    .force("x", d3.forceX().strength(0.14))
    .force("y", d3.forceY().strength(0.14))
    .stop()
    .tick(200);

  if (points.length <= MAX_IN_RING) formRing(points);
  else pullInward(points);
  const inset = nodes.length < 12 ? 0.15 : 0.07;
  for (const [axis, length] of Object.entries({ x: width, y: height })) {
    const extent = d3.extent(points, (point) => point[axis]);
    const fit = d3.scaleLinear(extent, [length * inset, length * (1 - inset)]);
    for (const point of points) Object.assign(point, { [axis]: fit(point[axis]), [`v${axis}`]: 0 });
  }

  const spacing = clamp(Math.sqrt((width * height) / d3.sum(points, (point) => point.room ** 2)) / 3.2, 1.15, 2.4);
  const collision = d3.forceCollide(({ room }) => room * spacing);
  function keepInBox() {
    for (const point of points) {
      point.x = clamp(point.x, point.room + 8, width - point.room - 8);
      point.y = clamp(point.y, point.room + 8, height - point.room - 14);
    }
  }
  d3.forceSimulation(points).force("room", collision).force("box", keepInBox).stop().tick(40);
  points.forEach(({ x, y }, number) => Object.assign(nodes[number], { x, y }));
}
