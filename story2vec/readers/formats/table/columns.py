"""The columns of a table of speeches, each with the other names that it may have, best first."""


def _spellings(nouns: str, endings: str) -> list[str]:
    return [f"{noun} {ending}".strip() for ending in endings.split(",") for noun in nouns.split()]


WORKS = "film movie play story screenplay drama book meeting interview"
STORY_COLUMNS = {
    "show": _spellings("show tvshow programme program podcast franchise", ",name,title,id"),
    "series": _spellings("series", "number,no,num,name,title,id"),
    "season": [*_spellings("season", "number,no,num,id,name"), "staffel", "saison", "temporada", "stagione"],
    "film": _spellings(f"{WORKS} script transcript imdb", "id,number,no,idx") + _spellings(WORKS, ""),
    "episode": [*_spellings("episode ep", "number,no,num,id,"), "folge", "épisode", "episodio"],
    "episode title": ["episode name", "ep title", "ep name"],
    "film title": _spellings(WORKS, "title,name"),
    "title": [],
}
PLACES = (*STORY_COLUMNS, "act", "scene")
"""Columns in which an empty cell, as under a merged one, means "as above"."""
START = ["start time", "start ms", "start offset", "offset", "offset milliseconds", "begin", "ts"]
REQUIRED = {
    "speaker": ["character", "name", "speaker name", "character name", "raw character text", "char", "role", "player",
                "who", "person", "author", "actor", "speaker id", "character id", "sprecher", "figur", "rolle",
                "personnage", "locuteur", "personaje", "hablante", "personaggio", "персонаж"],
    "text": ["dialogue", "dialog", "line text", "spoken words", "player line", "speech", "sentence", "transcript",
             "quote", "content", "message", "line", "utterance", "words", "replik", "texte", "réplique", "texto",
             "diálogo", "testo", "battuta", "текст", "реплика"],
}  # fmt: skip
OPTIONAL = {
    **STORY_COLUMNS,
    "act": ["act number", "act no", "act id", "akt", "acte", "acto", "atto"],
    "scene": ["scene number", "scene no", "scene num", "scene id", "scene heading", "heading", "szene", "scène",
              "escena", "scena", "сцена", "location", "setting", "raw location text", "chapter",
              "conversation id", "dialogue id"],
    "act scene line": [],
    "speech number": ["speech id", "speech no", "player line number"],
    "line number": ["utterance", "utterance id", "utterance number", "line no", "line id", "line", "order", "turn"],
    "start": ["onset", "begin time", *START, "timestamp"],
}  # fmt: skip
