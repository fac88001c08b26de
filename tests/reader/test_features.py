"""What only Chromium's emulation can show: themes, motion, clipboard, projectors and paper."""

import pytest
from browsing import LABEL_FAULTS, at_rest, awake, set_state
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from reader import audits
from reader.tabs import until

LIGHT, DARK = "rgb(253, 252, 249)", "rgb(22, 24, 28)"

# The page's colour at the moment its body appears, which is before anything can be painted.
FIRST_COLOUR = """new MutationObserver(() => {
  if (document.body) window.first ??= getComputedStyle(document.documentElement).backgroundColor;
}).observe(document, {childList: true, subtree: true})"""


def test_the_theme_follows_the_system_or_the_switch_with_no_flash(visit, sample):
    page = visit(sample, color_scheme="dark")
    page.add_init_script(FIRST_COLOUR)
    root, switch = page.locator(":root"), page.get_by_role("button", name="Thème sombre")
    expect(root).to_have_css("background-color", DARK)
    expect(switch).to_have_attribute("aria-pressed", "true")
    switch.click()
    page.reload()
    assert page.evaluate("first") == LIGHT
    switch.click()
    page.emulate_media(color_scheme="light")
    expect(root).to_have_css("background-color", LIGHT)
    switch.click()
    page.goto(sample.with_name("annexe.html").as_uri())
    assert page.evaluate("first") == DARK


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_marks_glide_unless_motion_is_reduced(visit, sample, motion, glides):
    figure = awake(visit(sample, reduced_motion=motion), "wave")
    curve = figure.locator("path[stroke='var(--variable)']")
    before = curve.get_attribute("d")
    moving = figure.evaluate(
        """async figure => {
          figure.querySelector("[data-step='1']").click();
          await new Promise(resolve => setTimeout(resolve));
          return figure.hasAttribute("data-moving");
        }"""
    )
    at_rest(figure)
    assert moving == glides and curve.get_attribute("d") != before


def test_the_copied_link_reopens_the_plate_as_it_was(visit, sample):
    page = visit(sample, permissions=["clipboard-read", "clipboard-write"])
    figure = awake(page, "four")
    set_state(figure, {"radius": 3, "shape": 1, "turn": 1})
    drawn = figure.locator("path[stroke='var(--low)']").get_attribute("d")
    figure.get_by_role("button", name="Copier le lien").click()
    suffix = "?four.radius=3&four.shape=1&four.turn=1#planche-four"
    until(lambda: page.evaluate("navigator.clipboard.readText()"), sample.as_uri() + suffix)

    other = visit(sample, suffix)
    expect(other.locator("#planche-four figcaption")).to_be_in_viewport()
    expect(other.locator("#planche-four path[stroke='var(--low)']")).to_have_attribute("d", drawn)


def test_the_downloaded_figure_stands_alone(visit, sample, tmp_path):
    page = visit(sample, "?wave.height=20", color_scheme="dark")
    with page.expect_download() as download:
        awake(page, "wave").get_by_role("button", name="Télécharger en SVG").click()
    download.value.save_as(tmp_path / "wave.svg")
    alone = visit(tmp_path / "wave.svg")
    assert alone.title().startswith("Planche\u00a03. Une courbe")
    bar = alone.locator("path[fill='#2468c9']").first
    assert bar.evaluate("e => e.getBBox().height") == pytest.approx((260 - 8 - 22) / 2, abs=0.1)
    expect(alone.locator("image")).to_have_css("image-rendering", "pixelated")
    sheet = alone.locator(":root").bounding_box()
    boxes = alone.locator("text").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert max(box["right"] for box in boxes) < sheet["width"]
    assert max(box["bottom"] for box in boxes) < sheet["height"]


@pytest.mark.parametrize(("width", "height", "type_size"), [(1920, 1080, 24), (1024, 768, 17)])
def test_one_to_four_panels_fit_a_projector(visit, sample, width, height, type_size):
    page = visit(sample, viewport={"width": width, "height": height})
    for name in ("drag", "pick", "wave", "four"):
        figure = awake(page, name)
        figure.get_by_role("button", name="Plein écran").click()
        page.wait_for_function("document.fullscreenElement")
        for checks in figure.locator(".checks summary").all():
            checks.click()
        assert figure.locator(".marks:visible").count() >= min(2, figure.locator(".marks").count())
        assert figure.evaluate(audits.PROJECTOR_FAULTS) == []
        for part in figure.locator(".marks:visible, .controls, output, .tools").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert figure.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= type_size
        assert figure.evaluate(LABEL_FAULTS) == []
        figure.get_by_role("button", name="Quitter le plein écran").click()
        page.wait_for_function("!document.fullscreenElement")


def test_the_menu_leads_to_other_pages_and_closes(visit, sample):
    page = visit(sample)
    for key in ("Tab", "Tab", "Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(page.locator(".menu ol")).to_be_hidden()
    expect(page.locator(".menu summary")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_title("Une annexe")


def test_the_handout_has_every_tab_fold_and_setting(visit, sample):
    page = visit(sample, "?wave.height=20", color_scheme="dark")
    awake(page, "wave")
    sheets = audits.printed(page)
    assert audits.print_faults(page, sheets) == []
    text = " ".join(" ".join(sheets).split())
    for words in ("second onglet", "Une barre cachée", "vaut quatre", "Recomptez", "dépasser"):
        assert words in text
    for words in ("Amplitude : 2,0", "Déplacez le point orange", "Enregistrez les données"):
        assert words in text
    for words in ("Réinitialiser", "Télécharger", "Thème sombre"):
        assert words not in text
    expect(page.locator(":root")).to_have_css("color", "rgb(30, 33, 38)")


def test_without_javascript_the_page_reads_and_predictions_answer(visit, sample):
    page = visit(sample, java_script_enabled=False)
    assert audits.faults_without_script(page) == []
    expect(page.locator("#planche-drag output").first).to_have_text("1,12")
    expect(page.locator("#planche-wave .settings")).to_contain_text("Amplitude : 1,0")
    expect(page.get_by_text("Le texte du second onglet")).to_be_visible()
    page.get_by_label("Trois.").check()
    expect(page.get_by_text("Recomptez")).to_be_visible()


def test_the_sample_fits_a_phone(visit, sample):
    assert audits.phone_faults(visit(sample, **audits.PHONE)) == []


def test_axe_finds_nothing_with_tables_and_a_preview_open(visit, sample):
    page = visit(sample)
    awake(page, "pick").get_by_role("button", name="Voir les nombres").click()
    page.locator("[href='#planche-drag']").hover()
    expect(page.locator(".preview")).to_be_visible()
    assert audits.axe_faults(page) == []


def test_the_head_describes_the_page(sample):
    html = BeautifulSoup(sample.read_bytes(), "html.parser")
    meta = {m.get("name") or m.get("property"): m.get("content") for m in html("meta")}
    description = "Chaque commande, chaque bloc, et des noms «\u00a0difficiles\u00a0»."
    assert html.html["lang"] == "fr"
    assert html.title.string == meta["og:title"] == "Tout ce qu’une page sait faire"
    assert meta["description"] == meta["og:description"] == description
    assert meta["og:url"] == "https://example.org/cours/acp/index.html"
    assert (meta["og:site_name"], meta["twitter:card"]) == ("Site d’essai", "summary")
    assert html.find("link", rel="icon")["href"].startswith("data:image/svg+xml,")


def test_the_audits_notice_a_spoilt_page(visit, sample):
    page = visit(sample, **audits.PHONE)
    page.add_style_tag(
        content="""#planche-wave .controls { position: static }
          .theme { min-height: 0; height: 9px } .card { width: 310px }
          @media print { .readouts { height: 300mm } .formula { padding-left: 160mm } }"""
    )
    faults = "\n".join(audits.phone_faults(page) + audits.print_faults(page, audits.printed(page)))
    for words in ("wave: with", "Thème sombre", "px wide", "past the edge", "four is split"):
        assert words in faults
