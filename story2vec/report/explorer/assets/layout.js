// Where a network's characters stand. They keep their places from scene to scene.

const RADII = { P: 15, M: 11.5, m: 8, e: 4, "-": 2 };

/** Give each node an x and a y in a box, from the last scene's labels. Node 0 is the busiest. */
function layOut(nodes, edges, width, height) {
  const room = (node) => RADII[node.labels.at(-1)];
  const points = nodes.map((node) => ({ room: room(node) }));
  const links = edges.map(({ source, target }) => ({ source: source.number, target: target.number }));
  d3.forceSimulation(points)
    .force("links", d3.forceLink(links).distance(({ source, target }) => 20 + 5 * Math.min(source.room, target.room)))
    .force("apart", d3.forceManyBody().strength((point) => -25 * point.room))
    .force("x", d3.forceX().strength(0.12))
    .force("y", d3.forceY().strength(0.12))
    .stop()
    .tick(200);

  // Drawing the outskirts in leaves the crowded core more of the box.
  for (const point of points) {
    const squeeze = (Math.hypot(point.x, point.y) || 1) ** -0.25;
    [point.x, point.y] = [point.x * squeeze, point.y * squeeze];
  }
  const inset = nodes.length < 12 ? 0.16 : 0.07;
  const fit = (axis, length) => d3.scaleLinear(d3.extent(points, (point) => point[axis]), [length * inset, length * (1 - inset)]);
  const [x, y] = [fit("x", width), fit("y", height)];
  for (const point of points) Object.assign(point, { x: x(point.x), y: y(point.y), vx: 0, vy: 0 });

  const spacing = clamp(Math.sqrt((width * height) / d3.sum(points, (point) => point.room ** 2)) / 3.4, 1.15, 2.6);
  d3.forceSimulation(points)
    .force("room", d3.forceCollide((point) => point.room * spacing))
    .force("box", () => {
      for (const point of points) [point.x, point.y] = [clamp(point.x, 22, width - 22), clamp(point.y, 22, height - 22)];
    })
    .stop()
    .tick(40);
  points.forEach(({ x, y }, number) => Object.assign(nodes[number], { x, y }));
}
