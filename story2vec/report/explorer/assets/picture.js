// The map as it stands, with its legend, as a file.

const PNG_SCALE = 3;
const PAINT = `fill fill-opacity stroke stroke-opacity stroke-width stroke-linejoin paint-order
  font-family font-size font-weight text-anchor dominant-baseline`.split(/\s+/);

/** Draw the legend's rows under the map, and return the y at which they end. */
function drawKey(layer, rows, width, top) {
  let y = top;
  ruler.font = `12px ${getComputedStyle(layer.node()).fontFamily}`;
  for (const row of rows.filter(({ length }) => length)) {
    let x = width;
    for (const { text, colour, isPredicted } of row) {
      const indent = colour ? 14 : 0;
      const length = indent + ruler.measureText(text).width;
      if (x + length > width - 16) [x, y] = [16, y + 20];
      const entry = layer.append("g").attr("transform", `translate(${x},${y})`);
      if (colour) paint(entry.append("circle").attr("cx", 5).attr("r", 4.5), () => ({ colour, isPredicted }));
      entry.append("text").attr("x", indent).text(text);
      x += length + 14;
    }
  }
  return y + 20;
}

/** A copy of the map that needs no style sheet. */
function mapPicture() {
  const { width, height } = byId("map").getBoundingClientRect();
  const svg = d3.select("#map").clone(true).attr("id", null).attr("tabindex", null).attr("role", null);
  const ground = (selection, y) => selection.attr("class", "ground").attr("y", y).attr("width", width);
  ground(svg.insert("rect", ":first-child"), 0).attr("height", height);
  const footer = ground(svg.append("rect"), height);
  const rows = [
    route.colour ? [{ text: `${titleOf(route.colour)}:` }, ...legendOf(route)] : [],
    route.only.map((group, place) => ({ text: `${place ? "" : "Only "}${filterName(group)}` })),
    ownStories.length ? [{ text: "◆ Your script" }] : [],
  ];
  const bottom = drawKey(svg.append("g").attr("class", "map-key"), rows, width, height);
  footer.attr("height", bottom - height);
  const nodes = svg.selectAll("rect, circle, path, text").nodes();
  const looks = nodes.map((node) => PAINT.map((name) => getComputedStyle(node).getPropertyValue(name)));
  svg.remove().attr("aria-label", null).attr("style", null);
  nodes.forEach((node, number) => PAINT.forEach((name, place) => node.setAttribute(name, looks[number][place])));
  svg.selectAll("*").attr("color", null).attr("class", null);
  svg.attr("width", width).attr("height", bottom).attr("viewBox", `0 0 ${width} ${bottom}`);
  return new XMLSerializer().serializeToString(svg.node()).toWellFormed();
}

async function asPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = element("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

async function saveMap(format) {
  const svg = mapPicture();
  const file = format === "png" ? await asPng(svg) : new Blob([svg], { type: "image/svg+xml" });
  element("a", { href: URL.createObjectURL(file), download: `story-map.${format}` }).click();
}
