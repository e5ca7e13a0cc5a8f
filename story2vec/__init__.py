"""Character networks and story vectors from screenplays, plays and transcripts."""

import lazy_loader

# The names in __init__.pyi load on first use, so that a query never pays for scikit-learn or Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
