# Baseline: plain WL subtrees of the final network, learned by PV-DBOW.
name: graph2vec
_target_: story2vec.Graph2Vec
