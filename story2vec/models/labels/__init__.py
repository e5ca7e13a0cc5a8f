"""The views that learn to predict labels from words: `labels`, `themes` and `genre`.

They share one predictor:

1. Ridge regression goes from weighted log word counts to each label. It is blind to the directions in which excerpts
   differ from whole scripts. In `en-films`, a sentence encoder also tells each tag which words suggest it, which helps
   the rare tags.
2. Kernel ridge regression goes from those predictions, each made with its story left out, to the labels again, so that
   labels that go together correct each other. A large corpus uses only some of its stories as landmarks.
3. Platt scaling on cross-validated scores turns a tag's score into a probability.
"""
