method: listeners
min_weight: 0.9 # drop an edge that expects fewer lines than this over the story
