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
  return letters.length > length ? `${letters.slice(0, length - 1).join("").trimEnd()}…` : text;
}

const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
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

const ruler = document.createElement("canvas").getContext("2d");

/**
 * Put each label {text, x, y, radius, size} beside its point, and leave out those with no room.
 * Earlier labels choose first. `obstacles` are circles {x, y, radius} to keep clear of.
 */
function placeLabels(labels, obstacles, width, height, family) {
  const taken = obstacles.map(({ x, y, radius }) => [x - radius, y - radius, x + radius, y + radius]);
  const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  return labels.flatMap((label) => {
    ruler.font = `600 ${label.size}px ${family}`;
    const [across, down] = [ruler.measureText(label.text).width / 2 + 2, label.size / 2 + 1];
    const [dx, dy] = [label.radius + across + 2, label.radius + down + 1];
    const spots = [[0, dy], [0, -dy], [dx, 0], [-dx, 0], [across, dy], [-across, dy], [across, -dy], [-across, -dy]];
    for (const spot of spots) {
      const [x, y] = [label.x + spot[0], label.y + spot[1]];
      const box = [x - across, y - down, x + across, y + down];
      if (box[0] < 0 || box[1] < 0 || box[2] > width || box[3] > height) continue;
      if (taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return [{ ...label, x, y }];
    }
    return [];
  });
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
