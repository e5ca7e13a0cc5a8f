"""The views that read words: content, themes and genre."""
