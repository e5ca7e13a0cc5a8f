// How two stories compare. Python stores each story's vectors and terms, and the page combines them as
// index/comparison.py does, since the results for every pair would not fit in a page.

const MAX_IN_COMMON = 8;
const CHARACTERS_MATCHED = 8;

const product = (a, b) => d3.sum(a, (value, place) => value * b[place]);
const cosine = (a, b) => product(a, b) / Math.sqrt(product(a, a) * product(b, b));

/** The measures of index/similarity.py, by their names there. */
const MEASURES = {
  cosine,
  dot: (a, b) => clamp(product(a, b), -1, 1),
  inner_product: product,
  cosine_over_distance: (a, b) =>
    cosine(a, b) / Math.max(Math.hypot(...a.map((value, place) => value - b[place])), 1e-6),
};
const isBounded = (space) => ["cosine", "dot"].includes(measures[space]);

/** The score of two vectors of a space, or NaN where it knows nothing of either story. */
const similarity = (a, b, space) => (a.some(Boolean) && b.some(Boolean) ? MEASURES[measures[space]](a, b) : NaN);
const overall = (a, b) => similarity(a.vector, b.vector, 0);

/** Each view's own similarity, and its share of the score. A blended vector keeps the views' order. */
function viewShares(a, b) {
  const products = a.vector.map((value, place) => value * b.vector[place]);
  const toScore = overall(a, b) / d3.sum(products);
  let end = 0;
  return a.views.map((ours, place) => {
    end += ours.length;
    const share = d3.sum(products.slice(end - ours.length, end)) * toScore || 0;
    return { view: views[place], similarity: similarity(ours, b.views[place], place + 1), share };
  });
}

/** What a view says of a story, as [{text, basis}]. A term that is a fact is stored as its bare text. */
const termsOf = ({ terms }, view) =>
  (terms[view] ?? []).map((term) => [term].flat()).map(([text, basis = ""]) => ({ text, basis }));

/** The terms that a view gives both stories, those high in both lists first. */
function inCommon(a, b, view) {
  const [ours, theirs] = [termsOf(a, view), termsOf(b, view)];
  const places = new Map(theirs.map(({ text }, place) => [text, place]));
  const shared = ours.flatMap(({ text, basis: own }, place) => {
    if (!places.has(text)) return [];
    const basis = own === PREDICTED ? own : theirs[places.get(text)].basis || own;
    return { text, basis, rank: Math.max(place, places.get(text)) };
  });
  return shared.sort((x, y) => x.rank - y.rank).slice(0, MAX_IN_COMMON);
}

/** The terms as a phrase, with each basis said once. */
function phraseOf(terms) {
  const textsOf = (basis) => terms.filter((term) => term.basis === basis).map(({ text }) => text);
  const bases = [...new Set(terms.map(({ basis }) => basis))].sort();
  return bases.map((basis) => marked(textsOf(basis).join(", "), basis)).join("; ");
}

/** A counterpart of their own for each of the first story's busiest characters, without the weak matches. */
function matchCharacters({ characters: ours }, { characters: theirs }) {
  if (Boolean(ours.scale) !== Boolean(theirs.scale)) return []; // A cast cannot be matched with a bare network.
  const count = Math.min(CHARACTERS_MATCHED, ours.names.length, theirs.names.length);
  // This solves the assignment by dynamic programming: best[set] matches the characters whose bits are in the set.
  const best = [{ total: 0, matches: [] }];
  theirs.vectors.forEach((vector, column) => {
    const scores = d3.range(count).map((row) => cosine(ours.vectors[row], vector));
    for (let set = best.length - 1; set >= 0; set--) {
      for (let row = 0; best[set] && row < count; row++) {
        const [larger, total] = [set | (1 << row), best[set].total + scores[row]];
        if (larger === set || best[larger]?.total >= total) continue;
        const match = { character: ours.names[row], counterpart: theirs.names[column], score: scores[row] };
        best[larger] = { total, matches: Object.assign([...best[set].matches], { [row]: match }) };
      }
    }
  });
  const { scale } = ours;
  if (!scale) return best.at(-1).matches;
  const cosines = scale.cosines.map((own, place) => Math.min(own, theirs.scale.cosines[place]));
  const calibrated = d3.scaleLinear(cosines, scale.scores).clamp(true);
  const matches = best.at(-1).matches.map((match) => ({ ...match, score: calibrated(match.score) }));
  return matches.filter(({ score }) => score >= scale.min);
}
