"""Search by logline: BM25 on each story's words, and the tags that the logline's words suggest."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray, IntArray, under
from story2vec.english import COMMON_WORDS, inflections, regional_spellings
from story2vec.errors import Story2VecError
from story2vec.models.terms import Term
from story2vec.models.text.lexicon import MIN_TERM_IDF
from story2vec.models.text.words import locate, tally, word_keys
from story2vec.progress import log, some
from story2vec.unspaced import UNSPACED

if TYPE_CHECKING:
    from story2vec.index.story_index import StoryIndex

K1, B = 8.0, 0.9
"""BM25's parameters. A script is long, so it takes many uses of a word to show that it is a subject."""
IDF_POWER = 0.4
"""A logline's rare words are more often its writer's flourishes than the story's subjects."""
TITLE_COUNT = 8
"""A word of the title counts as this many uses."""
PREDICTOR_WEIGHT, CUE_WEIGHT, AXES_WEIGHT = 0.3, 0.3, 0.1
"""The weights of the other scores, where BM25 has 1. Each is first standardised over the stories."""
MIN_REASON_CUE = 10
"""Cues run up to 255. One below this counts toward the score, but is too loose to give as a reason."""
MAX_TEXT_LENGTH = 20_000
TITLE = "title"
STOCK_WORDS = frozenset(
    """
    about adventure after against along also although among an as at attempt based battle be beautiful because become
    becomes been before begin begins being best between both brings brother but by can caught chance city comes could
    dangerous daughter dead deadly death decides desperate despite determined discover discovers dreams during each
    embarks ends escape even events ever every evil face falls family father fight film finally find finds first follows
    for forced forces former friend friends from future gets girl goes group has have he help her herself him himself
    his home how however if in including into involved is it its journey killed known leads learns leaving life lives
    living local love makes man meanwhile meets mission more most mother murder must mysterious named new now of old on
    once one only order other out over own past people plan powerful realizes relationship returns save search secret
    seems series set sets she small son soon stop story struggles survive takes team than that their them themselves
    they things three through time town tries true truth turns two under unexpected unlikely until up war way what when
    where which while who whose wife will with woman work world year years young
    """.split()  # noqa: SIM905
)
"""Model-written: words of any synopsis. A script whose directions read like one would otherwise fit every logline."""


class TextMatches(NamedTuple):
    scores: FloatArray
    """(stories,) in standard deviations above the model's mean story, or −∞ for one that no word bears on."""
    words: list[str]
    gains: FloatArray
    """(stories, words) what each of the text's words adds."""
    forms: IntArray
    """(stories, words) the lexicon's place of the form that the script uses most, or −1."""
    tags: dict[str, set[str]]
    """The tags that the text suggests, by view."""


class TextSearch:
    """The words of a model's stories, unpacked once for any number of searches."""

    def __init__(self, index: "StoryIndex") -> None:
        if not index.lexicon_views:
            raise Story2VecError(
                "this model keeps no words to search, since it has no content view or an earlier release made it. "
                "Train it again with the default views."
            )
        self.index, self.view = index, index.lexicon_views[0]
        self.lexicon = index.lexicon(self.view)
        bags = [index.bag(row, self.view) for row in range(len(index))]
        self.places = np.concatenate([bag.places for bag in bags])
        self.levels = np.concatenate([bag.levels for bag in bags])
        self.ends = np.cumsum([len(bag.places) for bag in bags])
        lengths = np.array([bag.counts.sum() for bag in bags])
        self.half_counts = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
        rows, places, uses = self._postings(STOCK_WORDS)
        gains = self.lexicon.idf[places] ** IDF_POWER * uses / (uses + self.half_counts[rows])
        stock = np.bincount(rows, gains, len(index))
        self.stock_ratios = stock / (stock.mean() or 1)
        self.titled: dict[str, list[int]] = {}
        for row, entry in enumerate(index.catalog):
            for word in _words_of(entry.title):
                self.titled.setdefault(word, []).append(row)

    def matches(self, text: str) -> TextMatches:
        """How well each story fits a logline or a few words. Raises `Story2VecError` if none of them is known."""
        if len(text) > MAX_TEXT_LENGTH:
            raise Story2VecError(f"the text has over {MAX_TEXT_LENGTH:,} characters. Give a script as a file.")
        words = _words_of(text)
        families = [self._family(word) for word in words]
        gains, forms = self._bm25(words, families)
        keys = word_keys(words)
        by_chance = gains[:, [word in STOCK_WORDS for word in words]].sum(axis=1).mean() * self.stock_ratios
        parts, tags = [(1.0, gains.sum(axis=1) - by_chance)], {}
        for view in self.index.views:
            if f"state/{view}/is_tag_" in self.index.arrays:
                by_predictor, by_cues, tags[view] = self._by_tags(view, keys)
                parts += [(PREDICTOR_WEIGHT, by_predictor), (CUE_WEIGHT, by_cues)]
        by_axes = self._by_axes(keys)
        unknown = [word for word, own in zip(words, gains.T, strict=True) if not own.any()]
        if COMMON_WORDS.union(unknown).issuperset(words) and not by_axes.any():
            raise Story2VecError(
                f"the model knows no telling word of {text[:80]!r}. Say what happens in other words: it keeps no "
                "names, and no word that only one script uses."
            )
        if unknown:
            log.info("No story's kept words include %s.", some(unknown, 8))
        parts.append((AXES_WEIGHT, by_axes))
        scores = standardised(np.sum([weight * standardised(part) for weight, part in parts], axis=0))
        is_known = gains.any(axis=1) | (by_axes != 0)
        return TextMatches(np.where(is_known, scores, -np.inf), words, gains, forms, tags)

    def reasons(self, found: TextMatches, row: int) -> dict[str, list[Term]]:
        """What a story shares with the text, by view: tags that the text suggests, words, and words of its title."""
        terms = self.index.terms(row, list(found.tags))
        shared = {view: [term for term in own if term.text in found.tags[view]] for view, own in terms.items()}
        forms = found.forms[row, np.argsort(-found.gains[row], kind="stable")]
        words = dict.fromkeys(self.lexicon.words[forms[forms >= 0]])
        shared[self.view] = [Term(word) for word in words if self._is_telling(word)]
        title = _words_of(self.index.catalog[row].title)
        shared[TITLE] = [Term(word) for word in found.words if word in title and self._is_telling(word)]
        return {view: own for view, own in shared.items() if own}

    def _is_telling(self, word: str) -> bool:
        place = self.lexicon.place_of.get(word)
        return place is None or bool(self.lexicon.idf[place] > MIN_TERM_IDF)

    def _family(self, word: str) -> set[str]:
        """A word's other forms, such as "rob" and "robbing" for "robs". Some are not real words."""
        spellings = {word, *regional_spellings(word)}
        stems = {s[:end] + tail for s in spellings for end in range(3, len(s) + 1)[-5:] for tail in ("", "e", "y")}
        known = (stem for stem in stems if stem in self.lexicon.place_of or stem in self.titled or stem == word)
        return spellings.union(*(forms for stem in known if spellings & (forms := inflections(stem))))

    def _postings(self, words: Iterable[str]) -> tuple[IntArray, IntArray, FloatArray]:
        """The story's row, the word's place and its count, wherever a story has one of some words."""
        place_of = self.lexicon.place_of
        wanted = np.zeros(len(place_of), bool)
        wanted[[place_of[word] for word in words if word in place_of]] = True
        hits = np.flatnonzero(wanted[self.places])
        rows = np.searchsorted(self.ends, hits, side="right")
        return rows, self.places[hits], np.exp2(self.levels[hits], dtype=np.float32)

    def _bm25(self, words: list[str], families: list[set[str]]) -> tuple[FloatArray, IntArray]:
        """Each word counts twice, as it is written and in any form."""
        place_of, stories = self.lexicon.place_of, len(self.index)
        rows, places, uses = self._postings(form for family in families for form in family)
        gains, forms = np.zeros((stories, len(words)), np.float32), np.full((stories, len(words)), -1, np.int32)
        for column, (word, family) in enumerate(zip(words, families, strict=True)):
            for group in ({word}, family):
                known = [place_of[form] for form in group if form in place_of]
                own = np.flatnonzero(np.isin(places, known))
                own = own[np.argsort(uses[own], kind="stable")]
                forms[rows[own], column] = places[own]
                counts = np.bincount(rows[own], uses[own], stories).astype(np.float64)
                counts[[row for form in group for row in self.titled.get(form, ())]] += TITLE_COUNT
                if counts.any():
                    idf = self.lexicon.idf[known].min() if known else np.log((stories + 1) / np.count_nonzero(counts))
                    gains[:, column] += idf**IDF_POWER * counts / (counts + self.half_counts)
        return gains, forms

    def _by_tags(self, view: str, keys: IntArray) -> tuple[FloatArray, FloatArray, set[str]]:
        """The scores by predicted tags, the scores by cued tags, and the names of the cued tags."""
        state = under(f"state/{view}/", self.index.arrays)
        places, found = locate(keys, state["keys_"])
        places, is_tag = places[found], state["is_tag_"]
        # A story's vector starts with its tags.
        stories = self.index.unaligned_vectors(view)[:, : np.count_nonzero(is_tag)]
        stories = stories - stories.mean(axis=0)
        predicted = state["idf_"][places] @ state["word_weights_"][places] * state["word_steps_"] / state["scale_"]
        cues = state["cues_"][places] if state["cues_"].shape[1] == stories.shape[1] else np.zeros((0, is_tag.sum()))
        names = state["names_"][is_tag]
        suggested = set(names[(cues >= MIN_REASON_CUE).any(axis=0)].tolist())
        return stories @ predicted[is_tag], stories @ np.sqrt(cues, dtype=np.float32).sum(axis=0), suggested

    def _by_axes(self, keys: IntArray) -> FloatArray:
        """Scores in the content view, which in a small corpus knows words that the lexicon may not hold."""
        state = under(f"state/{self.view}/", self.index.arrays)
        places, found = locate(keys, state["keys_"])
        places = places[found][state["idf_"][places[found]] > MIN_TERM_IDF]
        query = state["idf_"][places] @ state["axes_"][places].astype(np.float32) / np.sqrt(state["spread_"])
        return self.index.unaligned_vectors(self.view) @ query


def standardised(scores: FloatArray) -> FloatArray:
    """In standard deviations from the mean of those that are finite."""
    finite = scores[np.isfinite(scores)]
    return (scores - finite.mean()) / (finite.std() or 1) if finite.size else scores


def _words_of(text: str) -> list[str]:
    words = (word.casefold() for word in tally([text]))
    return list(dict.fromkeys(word for word in words if len(word) > 1 or UNSPACED.match(word)))
