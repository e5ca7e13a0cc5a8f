seed: 0
similarity: cosine
workers: null
cluster: null
cache: true
network:
  method: listeners
  min_weight: 0.9
model:
  name: unified
  dimensions: 16
  epochs: 10
  learning_rate: 0.2
  negatives: 5
  depth: 2
  centrality: mean
  scene_window: 1
  degree_window: 1
  max_roles: 50000
  backend: auto
  device: cpu
