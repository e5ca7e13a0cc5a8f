"""A generated story, and the ways to lay it out on a page."""

import textwrap
from xml.sax.saxutils import escape

from hypothesis import strategies as st

NAMES = ["MARA", "ODELL", "DR. VOSS", "COP #1", "COP #2", "SØREN", "McBRIDE", "OLD FERRYMAN"]
WORDS = ["the", "water", "is", "rising", "and", "we", "have", "no", "rope", "to", "hold", "until", "morning"]
HEADINGS = ["INT. LOCK HOUSE - NIGHT", "EXT. TOWPATH - DAY", "INT./EXT. BARGE - DAWN"]

sentences = st.builds(
    lambda words, stop: " ".join(words).capitalize() + stop,
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=25),
    st.sampled_from(".?!"),
)
speeches = st.tuples(
    st.sampled_from(NAMES),
    st.sampled_from(["", "", " (V.O.)", " (o.s.)"]),
    st.sampled_from(["", "", "(quietly)"]),
    sentences | st.just("GET BACK!"),
)
stories = st.lists(
    st.tuples(st.sampled_from(HEADINGS), sentences, st.lists(speeches, min_size=1, max_size=6)), min_size=1, max_size=5
)


def expected(story):
    return [(heading, [(name.upper(), text) for name, _, _, text in turns]) for heading, _, turns in story]


def found(script):
    return [(scene.heading, [(s.speaker.upper(), s.text) for s in scene.speeches]) for scene in script.scenes]


def typed(story, action=0, dialogue=0, aside=0, cue=0, *, wrap=True, numbered=False):
    """Blocks of lines, with the given indents."""

    def paragraph(text, indent, width):
        return [" " * indent + line for line in (textwrap.wrap(text, width) if wrap else [text])]

    blocks = []
    for number, (heading, description, turns) in enumerate(story, 1):
        blocks.append([f"{number:<{action}}{heading:<60}{number}" if numbered else " " * action + heading])
        blocks.append(paragraph(description, action, 60))
        for name, extension, manner, text in turns:
            manners = [" " * aside + manner] if manner else []
            blocks.append([" " * cue + name + extension, *manners, *paragraph(text, dialogue, 35)])
    return blocks


def spaced(blocks, within="\n", between="\n\n"):
    return between.join(within.join(block) for block in blocks) + "\n"


def shooting_draft(story):
    """Numbered scenes, revision stars, and a page break in the middle of every speech of three lines or more."""
    blocks = []
    for page, block in enumerate(typed(story, 6, 16, 21, 28, numbered=True), 2):
        if block[0].startswith(" " * 28) and len(block) > 3:
            blocks += [
                [*block[:3], " " * 28 + "(MORE)"],
                [f"{'(CONTINUED)':>70}"],
                [f"{page:>70}."],
                ["      CONTINUED:"],
            ]
            block = [block[0] + " (CONT'D)", *block[3:]]
        blocks.append([f"{line:<72}*" for line in block] if page % 3 == 0 else block)
    return spaced(blocks)


def final_draft(story):
    paragraphs = []
    for heading, description, turns in story:
        paragraphs += [("Scene Heading", heading), ("Action", description)]
        for name, extension, manner, text in turns:
            paragraphs += [("Character", name + extension), ("Parenthetical", manner), ("Dialogue", text)]
    content = "".join(f'<Paragraph Type="{kind}"><Text>{escape(text)}</Text></Paragraph>' for kind, text in paragraphs)
    return f"<FinalDraft><Content>{content}</Content></FinalDraft>"


def pdf(text, *, drawing=b"", trailer=b"", lines_a_page=55):
    """The smallest PDF that shows the text in Courier, with no spaces stored for the indents."""
    lines = text.split("\n")
    pages = [lines[start : start + lines_a_page] for start in range(0, len(lines), lines_a_page)]
    kids = b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%b] /Count %d /MediaBox [0 0 612 792] >>" % (kids, len(pages)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = drawing + b"".join(
            b" BT /F 12 Tf %.1f %d Td <%b> Tj ET"
            % (40 + 7.2 * line.find(line.strip()), 740 - 12 * row, line.strip().encode("cp1252").hex().encode())
            for row, line in enumerate(page)
            if line.strip()
        )
        resources = b"/Resources << /Font << /F 3 0 R >> >>"
        objects.append(b"<< /Type /Page /Parent 2 0 R %b /Contents %d 0 R >>" % (resources, len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%b\nendstream" % (len(stream), stream))
    body, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    ending = b"trailer\n<< /Size %d /Root 1 0 R %b >>\nstartxref\n%d\n%%%%EOF\n" % (
        len(objects) + 1,
        trailer,
        len(body),
    )
    return body + table + ending


LAYOUTS = {
    "indented.txt": lambda story: spaced(typed(story, 5, 15, 20, 27)),
    "tabs.txt": lambda story: spaced(typed(story, 0, 16, 24, 32)).replace(" " * 8, "\t"),
    "flush-left.txt": lambda story: spaced(typed(story)),
    "unwrapped.txt": lambda story: spaced(typed(story, wrap=False)),
    "centred-cues.txt": lambda story: spaced(typed(story, 10, 10, 10, 25)),
    "no-blank-lines.txt": lambda story: spaced(typed(story, 5, 15, 20, 27), between="\n"),
    "double-spaced.txt": lambda story: spaced(typed(story, 5, 15, 20, 27), "\n\n", "\n\n\n\n"),
    "double-spaced-flush.txt": lambda story: spaced(typed(story), "\n\n", "\n\n\n\n"),
    "a-paragraph-each.txt": lambda story: spaced(typed(story, wrap=False), "\n\n", "\n\n"),
    "windows.txt": lambda story: spaced(typed(story, 5, 15, 20, 27)).replace("\n", "\r\n").encode("utf-16"),
    "shooting-draft.txt": shooting_draft,
    "plain.fountain": lambda story: spaced(typed(story, wrap=False)).replace("McBRIDE", "@McBRIDE"),
    "final-draft.fdx": final_draft,
    "printed.pdf": lambda story: pdf(spaced(typed(story, 5, 15, 20, 27))),
}
