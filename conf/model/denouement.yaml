# Story2Vec-D: the last scene's roles predicted from the story.
defaults:
  - unified
  - _self_

name: denouement
