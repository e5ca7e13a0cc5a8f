from story2vec.corpus.story import Story
from story2vec.models.memo import memoized, memoizing


def test_a_result_is_kept_for_the_same_stories_until_the_outermost_block_ends():
    calls = []
    count = memoized(lambda stories: calls.append(len(stories)) or len(stories))
    stories = [Story("a", "A"), Story("b", "B")]
    with memoizing():
        with memoizing():
            assert count(stories) == 2
        assert (count(list(stories)), count(stories[:1])) == (2, 1)
    assert count(stories) == 2
    assert calls == [2, 1, 2]
