"""One page, which works offline, that shows a model's stories."""

from story2vec.report.explorer.page import explore

__all__ = ["explore"]
