method: adjacent
