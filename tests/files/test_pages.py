import pytest

from story2vec.files.pages import render_page


def test_text_is_laid_out_as_a_browser_would():
    page = render_page(
        "<title>The\n Lock</title><style>p {}</style><script>go()</script>"
        "<p><b>Ma</b>ra: Open\n   it &amp; wait.<br>Odell: No.<p>&nbsp;&nbsp;Indented<pre>  a\n\n   b</pre>"
    )
    assert page == ("The Lock", "Mara: Open it & wait.\nOdell: No.\n\n  Indented\n\n  a\n\n   b\n\n", "  a\n\n   b\n\n")


def test_list_entries_are_lines_and_cells_are_not():
    page = render_page("<dl><dd>Mara: Now.<dd>Odell: No.</dl><table><tr><td>Mara:<td>Yes.</table>")
    assert [line.strip() for line in page.text.split("\n") if line] == ["Mara: Now.", "Odell: No.", "Mara:  Yes."]


def test_tags_left_open_lose_nothing():
    assert render_page("<font>word " * 5000 + "</body></html>last").text.split() == ["word"] * 5000 + ["last"]


def test_an_ebook_is_typed_as_its_style_sheet_shows_it():
    markup = (
        "<style>.sc, .x {font-variant: small-caps} span.i0 {display: block}</style>"
        '<p><span class="pagenum">[12]</span><span class="sc">Mara</span> <i>rising. </i>Now'
        '<span class="i0">the gate</span><span class="i0">is shut.</span></p>'
    )
    assert render_page(markup, as_ebook=True).text.strip() == "MARA _rising._ Now\nthe gate\nis shut."
    assert render_page(markup).text.strip() == "Mara rising. Now\nthe gate\nis shut."


@pytest.mark.parametrize("mark", ["hidden", 'style="color: red; DISPLAY:none"'])
def test_hidden_text_is_left_out_unless_it_is_the_script_folded_away(mark):
    talk = "<p>Mara: Open it.<p>Odell: No.</p>" * 5
    assert render_page(f"<div {mark}>Cookies:<br><b>accept</b></div>{talk}").text == render_page(talk).text
    assert render_page(f"{talk}<div {mark}>{talk}</div>").text == render_page(talk * 2).text
