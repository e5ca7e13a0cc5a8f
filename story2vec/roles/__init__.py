"""Social roles: k-means labels, Weisfeiler-Lehman relabelling and temporal-radial neighbourhoods."""
