// Two stories side by side, and why they are alike.

const block = (name, title, content) => element("div", { class: name }, title, content);
const scoreText = (value) => (Number.isNaN(value) ? "–" : decimal(value));

function sharesBlock(shares) {
  const rows = shares
    .toSorted((x, y) => y.share - x.share)
    .map(({ view, similarity, share }) => [[swatch(view), capitalised(view)], scoreText(similarity), decimal(share)]);
  return rows.length ? block("shares", heading("What each view adds"), table(["View", "Alone", "Share"], rows)) : null;
}

function termBlocks(a, b) {
  return Object.entries(captions).flatMap(([view, caption]) => {
    const terms = inCommon(a, b, view);
    const items = terms.map(({ text, basis }) => chip(text, basis));
    return labelledList("terms", `${caption} in common`, terms, items);
  });
}

function counterpartsBlock(titles, matches) {
  const rows = matches.map(({ character, counterpart, score }) => [character, counterpart, decimal(score)]);
  const none = element("p", {}, "No main character has a close counterpart.");
  const title = heading("Who plays the same part", PREDICTED);
  return block("counterparts", title, rows.length ? table([...titles, "Score"], rows) : none);
}

function explanation(titles, a, b) {
  const [score, shares] = [overall(a, b), viewShares(a, b)];
  return [
    element("p", { class: "verdict" }, element("b", {}, scoreText(score)), " similarity"),
    element("p", { class: "sides" }, titles.join(" and ")),
    shareBar(severalViews ? shares : [{ view: views[0], share: score }], isBounded(0) ? 1 : score),
    element(
      "div",
      { class: "blocks" },
      sharesBlock(shares),
      termBlocks(a, b),
      counterpartsBlock(titles, matchCharacters(a, b)),
    ),
  ];
}

function showPair({ story, other }, a, b) {
  for (const [id, side, details, field] of [
    ["first", story, a, "scene"],
    ["second", other, b, "otherScene"],
  ]) {
    const section = element("section");
    const title = link({ story: side, other: undefined }, {}, side.name);
    const portrait = element("div", { class: "portrait" }, portraitOf(details));
    byId(id).replaceChildren(element("div", {}, headingOf(side, title)), section, portrait);
    showNetwork(section, details, (scene) => remember({ [field]: scene })).setScene(route[field]);
  }
  byId("why").replaceChildren(...explanation([story.name, other.name], a, b));
  byId("back").changes = { other: undefined };
  byId("swap").changes = { story: other, other: story };
}
