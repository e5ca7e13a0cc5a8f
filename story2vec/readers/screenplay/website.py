"""What a script collects when it is copied from a web page."""

import re

FOOTER = re.compile(r"Writers :.*Genres :.*(?:User Comments|IMSDb)", re.DOTALL)
FOOTER_LENGTH = 1500
HEADER_LENGTH = 3000
PAGE_SCRIPT = re.compile(r"<!--.*?-->|<script.*?</script>|/\*\n.{0,9}Break-out-of-frames.*?location\.href\n", re.DOTALL)
STRAY_TAG = re.compile(r"</?(?:b|br|pre|script|html|body)>")


def without_site(text: str) -> tuple[str, str | None]:
    """The text without a site's header and footer, each line still at its number, and the title in the footer.

    IMSDb's footer names the film's genres, which must not pass for its words.
    """
    title = None
    if (writers := text.rfind("Writers :", -FOOTER_LENGTH)) >= 0 and FOOTER.match(text, writers):
        text, _, title = text[:writers].rstrip().rpartition("\n")
    header = PAGE_SCRIPT.sub(lambda code: "\n" * code[0].count("\n"), text[:HEADER_LENGTH])
    text = header + text[HEADER_LENGTH:]
    return STRAY_TAG.sub("", text) if "<" in text else text, title and title.strip()
