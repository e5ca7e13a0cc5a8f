# Story2Vec-U: flow and denouement in turn. The other two published models share these settings.
name: unified
dimensions: 128
epochs: 10
learning_rate: 0.2
negatives: 5
depth: 2 # rounds of WL relabelling
centrality: mean # of weighted degree, closeness and betweenness; or degree
scene_window: 1
degree_window: 1
max_roles: 50000 # the most widespread roles get a vector; null keeps all
backend: auto # numba on the CPU and torch elsewhere; or name one
device: cpu # or cuda, cuda:1, ...
