"""The study of Edwards and others: how far extraction methods agree, in simulation and on real series."""
