// The map of all stories.

const MAX_NAMED = 80; // With no more stories than this in sight, each gets its title.
const MIN_MAPPED = 4; // Fewer stories stand in a ring, where distance says nothing.
const RING_RADIUS = 14;
const CLICK_REACH = 24; // A click may land this many pixels from a dot.
const CENTRES_TRIED = 300;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function storyMap(onChosen) {
  const svg = d3.select("#map");
  const [dots, links, marks, names, ring] = layersOf(svg, "dots", "links", "marks", "names", "ring");
  const zoom = d3.zoom().scaleExtent([1, 40]).clickDistance(4).filter(startsZoom).on("zoom", draw);
  const extents = [0, 1].map((axis) => d3.extent(stories, (story) => story.place[axis]));
  let [width, height, chosen, nearest, pointed, lookOf] = [0, 0, null, [], null, null];
  let [found, picked] = [null, null]; // The search and the filters light up these stories.
  let drawn = { labels: [], marks: [], lit: [], dimmed: [] };

  /** One finger scrolls the page until the map is zoomed in. */
  function startsZoom(event) {
    return !event.button && (event.touches?.length !== 1 || d3.zoomTransform(svg.node()).k > 1);
  }

  function draw() {
    if (!width || !chosen) return;
    const transform = d3.zoomTransform(svg.node());
    const margin = Math.min(width, height) * (stories.length > MAX_NAMED ? 0.05 : 0.15);
    const x = transform.rescaleX(d3.scaleLinear(extents[0], [margin, width - margin]));
    const y = transform.rescaleY(d3.scaleLinear(extents[1], [margin + 30, height - margin]));
    for (const story of stories) [story.x, story.y] = [x(story.place[0]), y(story.place[1])];
    const radius = clamp(0.2 * Math.sqrt((width * height * transform.k) / stories.length), 1.4, 8);
    if (stories.length <= MAX_NAMED) pushApart(stories, radius * 1.6);
    const inSight = stories.filter(isInSight);
    const focus = (found ?? picked) && new Set(found ?? picked);
    const isLit = (story) => !focus || focus.has(story);
    const [lit, dimmed] = [inSight.filter(isLit), inSight.filter((story) => !isLit(story))];

    dots
      .selectAll("circle")
      .data([...dimmed, ...lit].filter((story) => !story.own))
      .join("circle")
      .call(circles, (story) => (focus?.has(story) ? Math.max(radius, 3) : radius))
      .call(paint, (story) => (isLit(story) ? lookOf(story) : { colour: NO_COLOUR }))
      .classed("dim", (story) => !isLit(story));
    dots.classed("crowded", inSight.length > MAX_NAMED && !focus);
    const linked = focus ? [] : nearest;
    links
      .selectAll("path")
      .data(linked)
      .join("path")
      .attr("d", (story) => `M${chosen.x},${chosen.y}L${story.x},${story.y}`)
      .attr("stroke-width", (_, place) => 1.8 - place * 0.13);

    const large = Math.max(radius + 1, 5);
    const raised = [...new Set([chosen, ...ownStories, ...(found?.length <= MAX_NAMED ? found : linked)])];
    marks
      .selectAll("circle")
      .data(raised.filter((story) => !story.own).reverse())
      .join("circle")
      .call(circles, large)
      .call(paint, lookOf)
      .raise();
    const reach = large + 3;
    const diamond = ({ x, y }) => `M${x},${y - reach}l${reach},${reach}l${-reach},${reach}l${-reach},${-reach}z`;
    marks.selectAll("path").data(ownStories).join("path").attr("d", diamond).raise();
    const labels = drawNames(new Set([...raised, ...(lit.length <= MAX_NAMED ? lit : [])]), raised, large);
    const onTop = [...ownStories.toReversed(), ...raised].map((story) => ({
      story,
      radius: story.own ? reach : large,
    }));
    drawn = { labels, marks: onTop, lit: [...lit, ...raised], dimmed };
    point(pointed);
  }

  function circles(selection, radius) {
    selection
      .attr("cx", ({ x }) => x)
      .attr("cy", ({ y }) => y)
      .attr("r", radius);
  }

  function isInSight({ x, y }) {
    return x >= 0 && y >= 0 && x <= width && y <= height;
  }

  function drawNames(named, raised, radius) {
    const labels = [...named].filter(isInSight).map((story) => {
      const plain = { radius: radius + (story.own ? 3 : 0), size: 11.5, kind: raised.includes(story) ? "near" : null };
      const look = story === chosen ? { radius: RING_RADIUS, size: 14, kind: "chosen" } : plain;
      return { story, x: story.x, y: story.y, text: shortName(story, 28), ...look };
    });
    const placed = placeLabels(labels, labels, svg.node());
    drawLabels(names, placed);
    return placed;
  }

  /** Ring a story and name it, as under the mouse or the arrow keys. */
  function point(story) {
    pointed = story;
    if (!width) return;
    ring
      .selectAll("circle")
      .data([chosen, story].filter(Boolean))
      .join("circle")
      .call(circles, (_, place) => (place ? RING_RADIUS - 3 : RING_RADIUS));
    svg.classed("pointing", Boolean(story));
    const tip = byId("tip");
    if (!story) return tip.replaceChildren();
    const { group, isPredicted } = lookOf(story);
    const isNotInFacts = group && !["genre", "year"].includes(group.facet.key);
    const value = isNotInFacts && filterName(group, isPredicted ? PREDICTED : group.facet.basis);
    tip.replaceChildren(
      element("b", {}, story.name),
      element("small", {}, [factsOf(story), value].filter(Boolean).join(" · ")),
    );
    const below = story.y < tip.offsetHeight + 20;
    tip.style.left = `${clamp(story.x - tip.offsetWidth / 2, 4, width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${clamp(below ? story.y + 16 : story.y - tip.offsetHeight - 16, 0, height - tip.offsetHeight)}px`;
  }

  /** The story under the pointer. A title comes first, then a raised mark, and then the nearest dot that is lit. */
  function storyAt(event) {
    const [x, y] = d3.pointer(event, svg.node());
    const distance = (story) => Math.hypot(story.x - x, story.y - y);
    function nearestOf(some, reach) {
      const nearest = d3.least(some, distance);
      return nearest && distance(nearest) < reach ? nearest : null;
    }
    const label = drawn.labels.find((box) => Math.abs(box.x - x) < box.across && Math.abs(box.y - y) < box.down);
    const mark = drawn.marks.find(({ story, radius }) => distance(story) <= radius + 1);
    return (label ?? mark)?.story ?? nearestOf(drawn.lit, CLICK_REACH) ?? nearestOf(drawn.dimmed, CLICK_REACH / 4);
  }

  /** The nearest story within 45° or so of a direction. */
  function nextStory(from, [dx, dy]) {
    const ahead = (story) => (story.x - from.x) * dx + (story.y - from.y) * dy;
    const aside = (story) => Math.abs((story.x - from.x) * dy - (story.y - from.y) * dx);
    const candidates = (picked?.length ? picked : stories).filter((story) => ahead(story) > 0);
    return d3.least(candidates, (story) => ahead(story) + 2 * aside(story)) ?? from;
  }

  function bringIntoSight(story) {
    if (!width || isInSight(story)) return;
    svg.call(zoom.translateTo, ...d3.zoomTransform(svg.node()).invert([story.x, story.y]));
  }

  /** The middle of the window of this size that holds the most of some stories. */
  function densest(some, across, down) {
    const around = ({ x, y }) =>
      some.filter((story) => Math.abs(story.x - x) < across / 2 && Math.abs(story.y - y) < down / 2);
    const tried = some.filter((_, place) => place % Math.ceil(some.length / CENTRES_TRIED) === 0);
    const fullest = d3.least(tried.map(around), ({ length }) => -length);
    return ["x", "y"].map((axis) => d3.sum(d3.extent(fullest, (story) => story[axis])) / 2);
  }

  /** Zoom toward the stories that are lit up, or else toward the chosen one. */
  function zoomBy(factor) {
    const inSight = (picked?.length ? picked : [chosen]).filter(isInSight);
    const wanted = inSight.length ? inSight : (picked ?? []);
    if (factor < 1 || !wanted.length) return svg.call(zoom.scaleBy, factor);
    const middle = densest(wanted, (0.95 * width) / factor, (0.9 * height) / factor);
    const target = d3.zoomTransform(svg.node()).invert(middle);
    svg.call(zoom.scaleBy, factor).call(zoom.translateTo, ...target);
  }

  byId("zoom-in").addEventListener("click", () => zoomBy(2));
  byId("zoom-out").addEventListener("click", () => zoomBy(1 / 2));
  byId("zoom-reset").addEventListener("click", () => svg.call(zoom.transform, d3.zoomIdentity));
  svg
    .call(zoom)
    .on("dblclick.zoom", null)
    .on("pointermove", (event) => event.pointerType === "mouse" && point(storyAt(event)))
    .on("pointerleave blur", () => point(null))
    .on("click", (event) => storyAt(event) && onChosen(storyAt(event)))
    .on("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in DIRECTIONS) {
        point(nextStory(pointed ?? chosen, DIRECTIONS[event.key]));
        bringIntoSight(pointed);
      } else if (event.key === "Enter" && pointed) onChosen(pointed);
      else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? 1 / 2 : 2);
      else return;
      event.preventDefault();
    });
  onResize(svg.node().parentNode, (...size) => {
    [width, height] = size;
    zoom.extent([[0, 0], size]).translateExtent([[0, 0], size]);
    svg.call(zoom.scaleBy, 1);
  });
  byId("caption").hidden = stories.length < MIN_MAPPED;

  return {
    point,
    show(state, itsNearest) {
      const isNew = state.story !== chosen;
      [chosen, nearest, pointed] = [state.story, itsNearest, null];
      [picked, lookOf] = [filtered(state.only), colouring(state)];
      draw();
      if (isNew) bringIntoSight(chosen);
      else if (width && picked?.length && !picked.some(isInSight)) svg.call(zoom.transform, d3.zoomIdentity);
    },
    highlight(matches) {
      found = matches;
      draw();
    },
  };
}

/** Colour circles by the {colour, isPredicted} of each. A predicted colour is drawn as a ring. */
function paint(circles, lookOf) {
  circles.each(function (datum) {
    const { colour, isPredicted } = lookOf(datum);
    d3.select(this).attr("color", colour).classed("hollow", isPredicted);
  });
}

/** On a small map there is room for each dot to show whole. */
function pushApart(points, radius) {
  for (const point of points) point.vx = point.vy = 0;
  d3.forceSimulation(points).force("room", d3.forceCollide(radius)).stop().tick(20);
}
