# @package _global_
# Lee and Jung's set-up, with our choices where the paper is silent (docs/method.md).
defaults:
  - override /network: scene
  - override /model: unified

similarity: paper
model:
  max_roles: null
