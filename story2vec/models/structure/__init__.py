"""Vectors of stories, characters and scenes from who talks to whom, and nothing else.

1. Each character, tie and scene gets traits from 0 to 1, such as its share of the talk, entrance and exit. Time is the
   share of the talk that has passed. A character's or scene's vector holds cosines and sines of its traits.
2. A story's profile has each trait's mean and spread, weighted by the root of talk, and describes the closing and
   fullest scenes, who is still there near the end, and the story's size.
3. Each training story is altered six times. Fisher's discriminant then finds the directions in which profiles differ
   most from each other and least from their own altered copies. It needs no epochs and no labels.
"""
