// The page's data.

const { model, views, measures, widths, captions, centrality, tiesAreInferred, spellings, facets, stories } =
  JSON.parse(byId("overview").textContent);
const packedDetails = byId("details").textContent.split(" ");
const severalViews = views.length > 1;
const ownStories = stories.filter(({ own }) => own);
const PREDICTED = "predicted";
const LINE_FEED = 10;

function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

/** Each space is a table with a row a story: first the model's own vectors, then each view's. */
const spaces = byId("vectors")
  .textContent.split(" ")
  .map((packed) => new Float32Array(bytesOf(packed).buffer));
const vectorOf = ({ row }, space) => spaces[space].subarray(row * widths[space], (row + 1) * widths[space]);

/** A story's key in the URL is its id. A script of the reader's may share one with a story of the model. */
const storiesByKey = new Map();
stories.forEach((story, row) => {
  story.row = row;
  story.key = story.id.toWellFormed();
  while (storiesByKey.has(story.key)) story.key += "+";
  storiesByKey.set(story.key, story);
});

/** A story's name is its title, with what tells it from its namesakes. */
for (const namesakes of Map.groupBy(stories, ({ title }) => folded(title)).values())
  for (const [mark, twins] of Map.groupBy(namesakes, ({ own, year }) => (own ? "your script" : year)))
    for (const story of twins) {
      const marks = namesakes.length > 1 ? [mark, twins.length > 1 && story.key].filter(Boolean) : [];
      story.suffix = marks.length ? ` (${marks.join(", ")})` : "";
      story.name = story.title + story.suffix;
    }
const shortName = (story, length) => shorten(story.title, length) + shorten(story.suffix, length);

/** A story's details are a line of JSON, and then the four columns of its network as 32-bit numbers. */
async function unpack(story) {
  const stream = new Response(bytesOf(packedDetails[story.row])).body.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const end = bytes.indexOf(LINE_FEED);
  const details = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const table = new Float32Array(bytes.slice(end + 1).buffer);
  const length = table.length / 4;
  const [scene, source, target, weight] = d3.range(4).map((n) => table.subarray(n * length, (n + 1) * length));
  const [vector, ...byView] = spaces.map((_, space) => [...vectorOf(story, space)]);
  return { ...details, vector, views: byView, network: { ...details.network, scene, source, target, weight } };
}

const detailsOf = (story) => (story.details ??= unpack(story));

function factsOf(story) {
  const genres = marked(story.genres.join(", "), story.predicted && PREDICTED);
  return [story.own && "Your script", story.year, genres].filter(Boolean).join(" · ");
}

const diamond = () => element("i", { class: "diamond" });

function headingOf(story, name) {
  const facts = element("p", { class: "facts" }, story.own && diamond(), factsOf(story));
  return [element("h1", { class: "title", tabindex: -1 }, name), facts];
}
