# Story2Vec-F: roles predicted from the story and their neighbourhood, scene after scene.
defaults:
  - unified
  - _self_

name: flow
