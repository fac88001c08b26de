"""Pages in subfolders, under any spelling, and the settings that every page shows."""

import unicodedata

import pytest
from engine.tiny import PLATE_BLOCK, soup

DEFINED = "/// definition | rang\nVoir [un](un.md).\n///\n"


def links(page, selector):
    return [a["href"] for a in page.select(f"{selector} a[href]")]


def test_a_page_in_a_subfolder_reaches_everything(draft):
    text = (
        "---\nrequires: autre, deux\n---\n[a](../autre.md#eboulis) [b](deux.MD) [c](/index.md) "
        "![](a.PNG) ![](../images/nuage.png) ![](images/nuage.png)\n\n/// inclure | _part.md\n///\n"
        f"{PLATE_BLOCK}/// calcul | carre\n///\n"
    )
    files = {"content/td/un.md": text, "content/td/deux.MD": DEFINED, "content/td/a.PNG": b"a"}
    files["content/site.toml"] = 'url = "https://e.test/c/"'
    built = draft.build("[r](td/deux.md#rang)", files)
    page = soup(built["td/un.html"])
    inside = ["../autre.html#eboulis", "deux.html", "../index.html", "../data/carre.json"]
    assert links(page, ".prose") == inside and "data/carre.json" in built
    assert links(page, ".menu ol") == ["../index.html", "../autre.html", "deux.html", "un.html"]
    assert links(page, ".requires") == ["../autre.html", "deux.html"]
    images = [f"data:image/png;base64,{data}" for data in ("YQ==", "cG5n", "cG5n")]
    assert [image["src"] for image in page.select(".prose img")] == images
    assert page.find(property="og:url")["content"] == "https://e.test/c/td/un.html"
    assert b'Voir <a href="td/un.html">un</a>.' in built["index.html"]


def test_what_is_a_page_and_in_which_order(draft):
    names = "z.markdown td/a.md td/index.md td/x.md td/bout.md td/README.md _b/a.md v1.2/a.md"
    files = {f"content/{name}": "" for name in names.split()}
    files["content/site.toml"] = 'order = ["td", "index", "td/x.md"]'
    page = draft.page("/// inclure | td/bout.md\n///", files)
    expected = ["td/index", "td/a", "index", "td/x", "autre", "z", "v1.2/a"]
    assert links(page, ".menu ol") == [f"{name}.html" for name in expected]


def test_two_files_cannot_be_one_page(draft):
    (error,) = draft.errors("", {"content/autre.markdown": ""})
    assert "is also the page 'autre'" in error


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_accents_match_however_they_are_stored(draft, stored, typed):
    names = {"été/à.md": "# A", "été/é.png": "e", "été/_ù.md": "Inclus."}
    files = {unicodedata.normalize(stored, f"content/{n}"): text for n, text in names.items()}
    files["content/site.toml"] = unicodedata.normalize(typed, 'order = ["été/à"]')
    text = "[a](été/à.md) ![](été/é.png)\n\n/// inclure | été/_ù.md\n///"
    built = draft.build(unicodedata.normalize(typed, text), files)
    page = soup(built["index.html"])
    assert "été/à.html" in built and page.img and "Inclus." in page.text
    assert links(page, ".menu ol")[0] == links(page, ".prose")[0] == "%C3%A9t%C3%A9/%C3%A0.html"


def test_logo_author_and_licence(draft):
    toml = 'author = ["A. Roy", "B. Li"]\nlicence = "CC BY-SA 4.0"\nlogo = "images/nuage.png"'
    page = draft.page("", {"content/site.toml": toml})
    assert page.select_one(".masthead img")["src"] == "data:image/png;base64,cG5n"
    assert page.select_one(".byline").text == "A. Roy, B. Li"
    assert links(page, "footer p") == ["https://creativecommons.org/licenses/by-sa/4.0/"]
    own = draft.page("---\nauthor: C. Wu\n---", {"content/site.toml": toml})
    assert own.select_one(".byline").text == "C. Wu"
    assert draft.errors("", {"content/site.toml": toml.replace("nuage", "nuag")}) == [
        "content/site.toml:3: unknown image 'images/nuag.png'; did you mean 'images/nuage.png'?"
    ]
