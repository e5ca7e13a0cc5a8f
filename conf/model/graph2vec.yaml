# Baseline: plain WL subtrees of the final network, through gensim's Doc2Vec.
name: graph2vec
dimensions: 128
epochs: 20
depth: 2
