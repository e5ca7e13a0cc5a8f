// The stories nearest to the chosen one, in each view, and why.

const NEAREST = 10;
const VIEW_NOTES = {
  overall: "Each bar shows what the views add to the score.",
  content: "By what is said and done, with words that both use.",
  genre: "By genre, whether known or predicted from the words.",
  themes: "By subject and tone.",
  structure: "By who talks to whom, with who is predicted to play the same part.",
};

const swatch = (view) => element("i", { class: "swatch", "data-view": view });

/** A bar as long as the score, out of `whole`, divided among the views that add to it. */
function shareBar(shares, whole) {
  const adding = shares.filter(({ share }) => share > 0);
  const total = (some) => d3.sum(some, ({ share }) => share);
  const scale = Math.max(total(shares), 0) / total(adding) / whole;
  const parts = adding.map(({ view, share }) => {
    const part = element("i", { "data-view": view, title: `${capitalised(view)}: ${decimal(share)}` });
    part.style.width = `${100 * share * scale}%`;
    return part;
  });
  return element("span", { class: "bar" }, parts);
}

function reasons(a, b, view) {
  if (view === "structure") {
    const pairs = matchCharacters(a, b).slice(0, 2);
    return pairs.map(({ character, counterpart }) => `${character} ≈ ${counterpart}`).join(", ");
  }
  if (view) return phraseOf(inCommon(a, b, view));
  const byShare = viewShares(a, b).sort((x, y) => y.share - x.share);
  const explaining = byShare.map(({ view }) => inCommon(a, b, view));
  const phrases = explaining.filter((terms) => terms.length).map((terms) => phraseOf(terms.slice(0, 2)));
  return phrases.join(" · ") || reasons(a, b, "structure");
}

/** The nearest of the model's stories as [{story, score, details}], the best first. */
async function nearestTo(story, view) {
  const space = views.indexOf(view) + 1;
  const matches = stories
    .filter((other) => other !== story && !other.own)
    .map((other) => ({ story: other, score: similarity(vectorOf(story, space), vectorOf(other, space), space) }))
    .filter(({ score }) => !Number.isNaN(score))
    .sort((a, b) => b.score - a.score)
    .slice(0, NEAREST);
  return Promise.all(matches.map(async (match) => ({ ...match, details: await detailsOf(match.story) })));
}

function showNearest({ view }, details, matches, onPointed) {
  const tabs = byId("views");
  if (severalViews && !tabs.children.length) {
    tabs.append(
      link({ view: undefined }, {}, "Overall"),
      ...views.map((name) => link({ view: name }, {}, swatch(name), capitalised(name))),
    );
  }
  [...tabs.children].forEach((tab) => (tab.ariaCurrent = tab.changes.view === view));

  const by = severalViews ? view : views[0];
  const isKnown = (details.views[views.indexOf(view)] ?? details.vector).some(Boolean);
  const nothing = isKnown ? "The model has no other story to compare." : "This view knows nothing of this story.";
  byId("view-note").textContent = matches.length ? (VIEW_NOTES[by ?? "overall"] ?? `By ${by} alone.`) : nothing;

  const whole = Math.max(isBounded(views.indexOf(view) + 1) ? 1 : 0, ...matches.map(({ score }) => score));
  const items = matches.map(({ story: other, score, details: theirs }) => {
    const year = element("small", {}, other.year ? ` ${other.year}` : other.suffix);
    const item = element(
      "li",
      {},
      link({ story: other }, { class: "name" }, other.title, year),
      element("b", { class: "score" }, decimal(score)),
      shareBar(by ? [{ view: by, share: score }] : viewShares(details, theirs), whole),
      element("span", { class: "reasons" }, reasons(details, theirs, by)),
      link({ other }, { class: "compare", "aria-label": `Compare with ${other.name}` }, "Compare"),
    );
    d3.select(item)
      .on("mouseenter focusin", () => onPointed(other))
      .on("mouseleave focusout", () => onPointed(null));
    return item;
  });
  byId("matches").replaceChildren(...items);
}
