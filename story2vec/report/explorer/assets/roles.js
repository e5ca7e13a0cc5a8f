// A network scene by scene, labelled as roles/social.py labels it. The page labels only the story that it shows,
// because labelling them all in Python would load Numba, which takes ten seconds to compile after an install.

const CAST_SHOWN = 100;
const TIE = 1e-9; // Differences this small come from the order of a sum.

/** Split values into high (0), middle (1) and low (2) by k-means, from the maximum, median and minimum. */
function tiers(values) {
  const sorted = Float64Array.from(values).sort();
  const half = (sorted.length - 1) / 2;
  let centres = [sorted.at(-1), (sorted[Math.floor(half)] + sorted[Math.ceil(half)]) / 2, sorted[0]];
  let [found, sizesBefore] = [[], ""];
  for (let round = 0; round < values.length + 2; round++) {
    const [upper, lower] = [0, 1].map((tier) => (centres[tier] + centres[tier + 1]) / 2 - TIE);
    found = values.map((value) => (value < upper) + (value < lower));
    const members = centres.map((_, tier) => values.filter((_, place) => found[place] === tier));
    const sizes = members.map(({ length }) => length).join();
    if (sizes === sizesBefore) break;
    sizesBefore = sizes;
    const [high, middle, low] = members.map((own, tier) => (own.length ? d3.sum(own) / own.length : centres[tier]));
    centres = [Math.max(high, middle), Math.min(high, middle), low]; // An empty middle tier can be overtaken.
  }
  return found;
}

/** Closeness plus betweenness, each divided by its maximum, by Brandes's algorithm. */
function pathCentrality(neighbours) {
  const zeros = () => new Float64Array(neighbours.length);
  const [closeness, betweenness, distance, paths, share] = d3.range(5).map(zeros);
  neighbours.forEach((_, source) => {
    distance.fill(-1);
    paths.fill(0);
    share.fill(0);
    [distance[source], paths[source]] = [0, 1];
    const queue = [source];
    for (const node of queue)
      for (const next of neighbours[node]) {
        if (distance[next] < 0) {
          distance[next] = distance[node] + 1;
          queue.push(next);
        }
        if (distance[next] === distance[node] + 1) paths[next] += paths[node];
      }
    closeness[source] = (queue.length - 1) ** 2 / d3.sum(queue, (node) => distance[node]);
    for (const node of queue.slice(1).reverse()) {
      for (const before of neighbours[node])
        if (distance[before] === distance[node] - 1) share[before] += (paths[before] / paths[node]) * (1 + share[node]);
      betweenness[node] += share[node] / 2;
    }
  });
  const [maxCloseness, maxBetweenness] = [Math.max(...closeness), Math.max(...betweenness, 1e-3)];
  return closeness.map((value, node) => value / maxCloseness + betweenness[node] / maxBetweenness);
}

/** Add a letter to each character's labels. Of equals, the first to interact is the protagonist. */
function labelCast(cast, byPaths) {
  const busiest = Math.max(...cast.map(({ talk }) => talk));
  const values = cast.map(({ talk }, place) => talk / busiest + (byPaths[place] ?? 0));
  const highest = Math.max(...values);
  const lead = values.findIndex((value) => value >= highest - TIE);
  tiers(values).forEach((tier, place) => (cast[place].labels += place === lead ? "P" : "Mme"[tier]));
}

/** Everyone who interacts and every edge, in order of appearance. A step is a scene in which the network changes. */
function replay({ names, scene, source, target, weight, labels }) {
  const [cast, edges, scenes] = [new Map(), new Map(), []];
  let byPaths = null;

  function personOf(number, step) {
    const fresh = { name: names[number], place: cast.size, neighbours: [], talk: 0, steps: [] };
    if (!cast.has(number)) cast.set(number, { ...fresh, labels: "-".repeat(step) });
    return cast.get(number);
  }

  for (const rows of Map.groupBy(scene.keys(), (row) => scene[row]).values()) {
    const step = scenes.length;
    scenes.push(scene[rows[0]] + 1);
    for (const row of rows) {
      const [from, to] = [personOf(source[row], step), personOf(target[row], step)];
      if (!from.neighbours.includes(to.place)) {
        from.neighbours.push(to.place);
        to.neighbours.push(from.place);
        byPaths = null; // Paths ignore weights, so only a new link changes them.
      }
      const key = `${from.place} ${to.place}`;
      if (!edges.has(key)) edges.set(key, { source: from, target: to, steps: [], totals: [] });
      const edge = edges.get(key);
      edge.steps.push(step);
      edge.totals.push((edge.totals.at(-1) ?? 0) + weight[row]);
      for (const person of [from, to]) {
        person.talk += weight[row];
        if (person.steps.at(-1) !== step) person.steps.push(step);
      }
    }
    if (labels) continue; // Python has labelled a network that is too large to label here.
    const people = [...cast.values()];
    byPaths ??= centrality === "mean" ? pathCentrality(people.map(({ neighbours }) => neighbours)) : [];
    labelCast(people, byPaths);
  }
  if (labels) cast.forEach((person) => (person.labels = labels[person.place]));
  return { cast: [...cast.values()], edges: [...edges.values()], scenes };
}

/** The busiest characters as `nodes`. `edgesAt(step)` gives the edges between them, with their weights and labels. */
function graphOf(network) {
  const { cast, edges, scenes } = replay(network);
  const nodes = cast.toSorted((a, b) => b.talk - a.talk).slice(0, CAST_SHOWN);
  nodes.forEach((node, number) => (node.number = number));

  function edgesAt(step) {
    const begun = edges.filter(({ steps }) => steps[0] <= step);
    const weights = begun.map(({ steps, totals }) => totals[d3.bisectRight(steps, step) - 1]);
    return tiers(weights)
      .map((tier, place) => ({ ...begun[place], weight: weights[place], label: "HML"[tier] }))
      .filter(({ source, target }) => "number" in source && "number" in target);
  }
  return { nodes, edgesAt, scenes, size: cast.length, directed: network.directed };
}
