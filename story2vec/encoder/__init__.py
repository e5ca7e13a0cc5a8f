"""The character encoder: from a script to its main characters' vectors and dramatic parts.

It reads a graph of the twelve busiest speakers:

- From the network, a character has shares of the speeches, words and scenes, their company, and their course over the
  story. An ordered pair has how much and when the two talk, and how often they are alone.
- From the words, a character has bags of what they say and do, what is said and done to them, what is said of them and
  what they do at the end, beside how often and when they are named. A pair has what one says to the other, says of
  them and does to them. Each bag is reduced by TF-IDF and latent semantic analysis, less the story's own mean.

Rounds of attention over the edges follow, and then a round in which the characters compete for each part. The network
learns three things at once: the parts, which pairs are on one side, and to recognise a character across the halves of
a script, which needs no labels.
"""
