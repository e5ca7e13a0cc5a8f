// Two stories side by side, and why they are alike.

const IN_COMMON = { genre: "Genres in common", themes: "Themes in common", content: "Words typical of both" };

function table(caption, headings, rows) {
  const head = element("tr", {}, headings.map((text) => element("th", { scope: "col" }, text)));
  const body = rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))));
  return [element("h2", {}, caption), element("table", {}, element("thead", {}, head), element("tbody", {}, body))];
}

function explanation(first, second, a, b) {
  const shown = (value) => (Number.isNaN(value) ? "–" : decimal(value));
  const [score, shares] = [similarity(a.vector, b.vector), viewShares(a, b)];
  const viewRows = shares
    .toSorted((x, y) => y.share - x.share)
    .map(({ view, similarity, share }) => [[swatch(view), capitalised(view)], shown(similarity), decimal(share)]);
  const terms = Object.entries(IN_COMMON).flatMap(([view, caption]) => {
    const items = inCommon(a, b, view).map((term) => element("li", {}, term));
    return items.length ? [element("h2", {}, caption), element("ul", { class: "terms" }, items)] : [];
  });
  const cast = matchCharacters(a, b).map(({ character, counterpart, score }) => [character, counterpart, decimal(score)]);
  return [
    element("p", { class: "verdict" }, element("b", {}, shown(score)), " similarity"),
    shareBar(severalViews ? shares : [{ view: views[0], share: score }], measure === "paper" ? score : 1),
    severalViews ? element("div", { class: "shares" }, table("What each view adds", ["View", "Alone", "Share"], viewRows)) : "",
    ...terms,
    element("div", { class: "counterparts" }, table("Who plays the same part", [shorten(first.title, 22), shorten(second.title, 22), "Likeness"], cast)),
  ];
}

function showPair({ story, other, view }, a, b) {
  for (const [id, side, details] of [["first", story, a], ["second", other, b]]) {
    const section = element("section");
    const title = element("a", { href: linkTo({ story: side, view }) }, side.title);
    byId(id).replaceChildren(element("div", {}, headingOf(side, title)), section);
    showNetwork(section, details.network);
  }
  byId("why").replaceChildren(...explanation(story, other, a, b));
  byId("back").href = linkTo({ story, view });
  byId("swap").href = linkTo({ story: other, other: story, view });
}
