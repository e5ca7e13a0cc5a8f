# Four views of a story, blended by fixed weights, or by a metric that starts from them and learns from --ratings.
name: default
epochs: 30 # the metric's passes over each file of ratings
weights:
  content: 0.42
  genre: 0.45
  themes: 0.1
  structure: 0.03
content:
  dimensions: 64
  words: 20000 # the size of the vocabulary
structure:
  dimensions: 48
