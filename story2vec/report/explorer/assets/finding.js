// The stories that some typed words mean. Titles are read as metadata/titles.py reads them.

const MIN_SIMILARITY = 0.6;
const MIN_WORD_SIMILARITY = 0.75;
const GUESSES = 8;

const respelled = new Map(Object.entries(spellings));

/** The words of a text, whichever way its numbers, umlauts and abbreviations are spelled. */
const looseWords = (text) =>
  folded(text)
    .replace(/^an? /, "")
    .split(" ")
    .map((word) => (respelled.get(word) ?? word).replace(/([aou])e/g, "$1"))
    .filter(Boolean);

/** Give each story the keys that it is found by. This waits for the first search, so that the page opens sooner. */
function indexStories() {
  const valuesOf = stories.map(() => []);
  for (const { name, rows } of facets.flatMap(({ ordered, classes }) => (ordered ? [] : classes))) {
    const value = folded(name);
    for (const row of rows) valuesOf[row].push(value);
  }
  for (const story of stories) story.keys = searchKeys(story, valuesOf[story.row]);
}

function searchKeys(story, values) {
  const [title, words] = [folded(story.title), looseWords(story.title)];
  const facts = [folded(`${story.id} ${factsOf(story)}`), ...values, ...values.map((text) => text.replaceAll(" ", ""))];
  return {
    titles: [title, title.replace(/^(the|an?) | (the|an?)$/, "")],
    key: words.join(""),
    words,
    titleWords: ` ${title} ${words.join(" ")}`,
    factWords: ` ${facts.join(" ")}`,
  };
}

/** The share of two texts' letters that are in their longest common subsequence. */
function spellingSimilarity(a, b) {
  let longest = new Uint16Array(b.length + 1);
  for (const letter of a) {
    const before = longest;
    longest = before.slice();
    for (let end = 1; end <= b.length; end++)
      longest[end] = letter === b[end - 1] ? before[end - 1] + 1 : Math.max(before[end], longest[end - 1]);
  }
  return (2 * longest[b.length]) / (a.length + b.length);
}

/** The titles that are spelled most like the words, as a whole or word by word. */
function guesses(words, candidates) {
  const key = words.join("");
  const scored = candidates.map((story) => {
    const whole = spellingSimilarity(key, story.keys.key);
    const each = words.map((word) => Math.max(...story.keys.words.map((own) => spellingSimilarity(word, own))));
    const hasWords = Math.min(...each) >= MIN_WORD_SIMILARITY;
    return { story, score: hasWords ? Math.max(whole, (0.9 * d3.sum(each)) / each.length) + whole / 100 : whole };
  });
  const best = scored.filter(({ score }) => score >= MIN_SIMILARITY).sort((a, b) => b.score - a.score);
  return best.slice(0, GUESSES).map(({ story }) => story);
}

/** {found, isGuess}: the stories that have every word, best title first, or else those spelled most like them. */
function findStories(typed, candidates) {
  if (!stories[0].keys) indexStories();
  const [query, words] = [folded(typed), looseWords(typed)];
  const [key, joined] = [words.join(""), query.replaceAll(" ", "")];
  const hasAll = (text) =>
    [query.split(" "), words].some((some) => some.length && some.every((word) => text.includes(` ${word}`)));
  const rank = (story) => {
    const { titles, titleWords, factWords, key: own } = story.keys;
    return [
      titles.includes(query),
      own === key && key !== "",
      titles.some((title) => title.startsWith(query)),
      hasAll(titleWords),
      hasAll(titleWords + factWords),
      titles[0].replaceAll(" ", "").includes(joined),
    ].indexOf(true);
  };
  const ranked = candidates.map((story) => [rank(story), story]).filter(([place]) => place >= 0);
  if (!ranked.length) return { found: key ? guesses(words, candidates) : [], isGuess: true };
  return { found: ranked.sort(([a], [b]) => a - b).map(([, story]) => story), isGuess: false };
}
