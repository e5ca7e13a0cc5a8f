// The map of all stories, with its legend.

const ALL_NAMED = 80; // with no more stories than this in sight, each gets its title
const FEWEST_MAPPED = 4; // fewer stand in a ring, where distance says nothing
const RING = 14;
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function storyMap(onChosen) {
  const svg = d3.select("#map");
  const [dots, links, marks, names, ring] = layersOf(svg, "dots", "links", "marks", "names", "ring");
  const zoom = d3.zoom().scaleExtent([1, 40]).clickDistance(4).filter(startsZoom).on("zoom", draw);
  const own = stories.filter((story) => story.own);
  const extents = [0, 1].map((axis) => d3.extent(stories, (story) => story.place[axis]));
  let [width, height, chosen, nearest, found, genre, pointed] = [0, 0, null, [], null, null, null];

  /** One finger scrolls the page until the map is zoomed in. */
  function startsZoom(event) {
    return !event.button && (event.touches?.length !== 1 || d3.zoomTransform(svg.node()).k > 1);
  }

  function draw() {
    if (!width || !chosen) return;
    const transform = d3.zoomTransform(svg.node());
    byId("caption").hidden = transform.k > 1 || stories.length < FEWEST_MAPPED;
    const margin = Math.min(width, height) * (stories.length > ALL_NAMED ? 0.05 : 0.15);
    const x = transform.rescaleX(d3.scaleLinear(extents[0], [margin, width - margin]));
    const y = transform.rescaleY(d3.scaleLinear(extents[1], [margin + 20, height - margin]));
    for (const story of stories) [story.x, story.y] = [x(story.place[0]), y(story.place[1])];
    const radius = clamp(0.2 * Math.sqrt((width * height * transform.k) / stories.length), 1.4, 8);
    if (stories.length <= ALL_NAMED) pushApart(stories, radius * 1.6);
    const inSight = stories.filter(isInSight);
    const isLit = (story) => (found ? found.has(story) : !genre || story.genres.includes(genre));
    const lit = inSight.filter(isLit);
    const fill = (story) => colourOf(genre && isLit(story) ? genre : story.colour);

    dots
      .selectAll("circle")
      .data(inSight.filter((story) => !story.own))
      .join("circle")
      .call(circles, radius, fill)
      .attr("class", (story) => (isLit(story) ? null : "dim"));
    dots.classed("crowded", inSight.length > ALL_NAMED && !found && !genre);
    const linked = found || genre ? [] : nearest;
    links
      .selectAll("path")
      .data(linked)
      .join("path")
      .attr("d", (story) => `M${chosen.x},${chosen.y}L${story.x},${story.y}`)
      .attr("stroke-width", (_, place) => 1.8 - place * 0.13);

    const large = Math.max(radius + 1, 5);
    const raised = [chosen, ...own, ...(found?.size <= ALL_NAMED ? found : linked)];
    marks
      .selectAll("circle")
      .data(raised.filter((story) => !story.own).reverse())
      .join("circle")
      .call(circles, large, fill);
    const reach = large + 3;
    const diamond = ({ x, y }) => `M${x},${y - reach}l${reach},${reach}l${-reach},${reach}l${-reach},${-reach}z`;
    marks.selectAll("path").data(own).join("path").attr("d", diamond);
    drawNames(new Set([...raised, ...(lit.length <= ALL_NAMED ? lit : [])]), raised, large);
    point(pointed);
  }

  function circles(selection, radius, fill) {
    selection
      .attr("cx", ({ x }) => x)
      .attr("cy", ({ y }) => y)
      .attr("r", radius)
      .attr("fill", fill);
  }

  function isInSight({ x, y }) {
    return x >= 0 && y >= 0 && x <= width && y <= height;
  }

  function drawNames(named, raised, radius) {
    const labels = [...named].filter(isInSight).map((story) => {
      const plain = { radius: radius + (story.own ? 3 : 0), size: 11.5, kind: raised.includes(story) ? "near" : null };
      const look = story === chosen ? { radius: RING, size: 14, kind: "chosen" } : plain;
      return { x: story.x, y: story.y, text: shorten(story.title, 28), ...look };
    });
    drawLabels(names, placeLabels(labels, labels, svg.node()));
  }

  /** Ring a story and name it, as under the mouse or the arrow keys. */
  function point(story) {
    pointed = story;
    if (!width) return;
    ring
      .selectAll("circle")
      .data([chosen, story].filter(Boolean))
      .join("circle")
      .call(circles, (_, place) => (place ? RING - 3 : RING), "none");
    svg.classed("pointing", Boolean(story));
    const tip = byId("tip");
    tip.replaceChildren(...(story ? [element("b", {}, story.title), element("small", {}, factsOf(story))] : []));
    if (!story) return;
    const below = story.y < tip.offsetHeight + 20;
    tip.style.left = `${clamp(story.x - tip.offsetWidth / 2, 4, width - tip.offsetWidth - 4)}px`;
    tip.style.top = `${clamp(below ? story.y + 16 : story.y - tip.offsetHeight - 16, 0, height - tip.offsetHeight)}px`;
  }

  function storyAt(event) {
    const [x, y] = d3.pointer(event, svg.node());
    const story = d3.least(stories, (other) => Math.hypot(other.x - x, other.y - y));
    return Math.hypot(story.x - x, story.y - y) < 24 ? story : null;
  }

  /** The nearest story within 45° or so of a direction. */
  function nextStory(from, [dx, dy]) {
    const ahead = (story) => (story.x - from.x) * dx + (story.y - from.y) * dy;
    const aside = (story) => Math.abs((story.x - from.x) * dy - (story.y - from.y) * dx);
    return (
      d3.least(
        stories.filter((story) => ahead(story) > 0),
        (story) => ahead(story) + 2 * aside(story),
      ) ?? from
    );
  }

  function bringIntoSight(story) {
    if (!width || isInSight(story)) return;
    svg.call(zoom.translateTo, ...d3.zoomTransform(svg.node()).invert([story.x, story.y]));
  }

  const zoomBy = (factor) => svg.call(zoom.scaleBy, factor, isInSight(chosen) ? [chosen.x, chosen.y] : undefined);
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
  drawLegend((picked) => {
    genre = picked;
    draw();
  });

  return {
    point,
    show(story, itsNearest) {
      [chosen, nearest, pointed] = [story, itsNearest, null];
      draw();
      bringIntoSight(story);
    },
    highlight(matches) {
      found = matches && new Set(matches);
      draw();
    },
  };
}

/** On a small map there is room for each dot to show whole. */
function pushApart(points, radius) {
  for (const point of points) point.vx = point.vy = 0;
  d3.forceSimulation(points).force("room", d3.forceCollide(radius)).stop().tick(20);
}

function drawLegend(onPicked) {
  const buttons = legend.map((genre) => {
    const button = element("button", { "aria-pressed": false }, dot(genre), shorten(genre, 24));
    button.addEventListener("click", () => {
      const isPicked = button.ariaPressed === "false";
      for (const other of buttons) other.ariaPressed = isPicked && other === button;
      onPicked(isPicked ? genre : null);
    });
    return button;
  });
  const hasOthers = legend.length && stories.some((story) => !story.colour && !story.own);
  byId("legend").append(...buttons, hasOthers ? element("span", {}, dot(null), "Other") : "");

  const own = stories.filter((story) => story.own);
  byId("own").hidden = !own.length;
  byId("own").append(...own.map((story) => element("a", { href: linkTo({ story }) }, shorten(story.title, 40))));
}
