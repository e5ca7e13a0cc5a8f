// Small tools for every part of the page.

const byId = (id) => document.getElementById(id);

/** An element whose children are nodes or text. Nothing on the page is ever parsed as markup. */
function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

function shorten(text, length) {
  const letters = [...text];
  const start = letters.slice(0, length - 1).join("");
  return letters.length > length ? `${start.trimEnd()}…` : text;
}

/** A list of names, as in "A, B and 3 more". */
function listed(names, max) {
  return names.length > max + 1 ? `${names.slice(0, max).join(", ")} and ${names.length - max} more` : names.join(", ");
}

/** The text without letter case, accents or punctuation, unless punctuation is all that it has. */
function folded(text) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’.]/gu, "");
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || text.trim();
}

function button(attributes, onPressed, ...children) {
  const node = element("button", attributes, ...children);
  node.addEventListener("click", onPressed);
  return node;
}

function table(headings, rows) {
  const row = (tag) => (cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, element("thead", {}, row("th")(headings)), element("tbody", {}, rows.map(row("td"))));
}

const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
const marked = (text, basis) => (basis ? `${text} (${basis})` : text);
const decimal = (value) => value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Call back with an element's size now and whenever it changes, but not while it is hidden. */
function onResize(node, callback) {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!node.isConnected) observer.disconnect();
    else if (contentRect.width) callback(contentRect.width, contentRect.height);
  });
  observer.observe(node);
}

const layersOf = (svg, ...names) => names.map((name) => svg.append("g").attr("class", name));

const ruler = document.createElement("canvas").getContext("2d");

/**
 * Put each label {text, x, y, radius, size, kind} beside its point, clear of the `obstacles`, which are circles.
 * Earlier labels choose first. One with no room is left out, except that a "chosen" one may cover a circle.
 */
function placeLabels(labels, obstacles, svg) {
  const [{ width, height }, family] = [svg.getBoundingClientRect(), getComputedStyle(svg).fontFamily];
  const circles = obstacles.map(({ x, y, radius }) => ({ x, y, across: radius, down: radius }));
  const overlap = (a, b) => Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
  const placed = [];
  for (const label of labels) {
    ruler.font = `600 ${label.size}px ${family}`;
    const [across, down] = [ruler.measureText(label.text).width / 2 + 2, label.size / 2 + 1.5];
    const [dx, dy] = [label.radius + across + 2, label.radius + down + 1];
    // prettier-ignore
    const offsets = [[0, dy], [0, -dy], [dx, 0], [-dx, 0], [across, dy], [-across, dy], [across, -dy], [-across, -dy]];
    const free = offsets
      .map(([right, below]) => ({ ...label, across, down, x: label.x + right, y: label.y + below }))
      .filter(({ x, y }) => x >= across && y >= down && x <= width - across && y <= height - down)
      .filter((spot) => !placed.some((other) => overlap(spot, other)));
    const spot =
      free.find((spot) => !circles.some((circle) => overlap(spot, circle))) ?? (label.kind === "chosen" && free[0]);
    if (spot) placed.push(spot);
  }
  return placed;
}

function drawLabels(layer, labels) {
  layer
    .selectAll("text")
    .data(labels)
    .join("text")
    .attr("class", (label) => label.kind)
    .attr("x", (label) => label.x)
    .attr("y", (label) => label.y)
    .attr("font-size", (label) => label.size)
    .text((label) => label.text);
}
