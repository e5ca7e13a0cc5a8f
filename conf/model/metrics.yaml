# Baseline: standardised size, weight, density, clustering and centralities.
name: metrics
