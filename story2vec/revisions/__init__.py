"""What changed between two drafts of a script.

Scenes are compared by the cosine of their words and word pairs, weighted by idf. A pair gains by sharing phrases that
no other scene has, and by standing between scenes that are already paired, which tells identical scenes apart. Pairs
that are each other's best are made, the surest first. Where even those share little wording, the scenes between them
are then matched by single words.
"""
