"""Links, files and paper hold what is chosen, whatever the mouse and the clock are doing."""

import base64
import json
import xml.etree.ElementTree as ET

import pytest
from browsing import at_rest, awake, set_state
from playwright.sync_api import expect
from reader.audits import sheets_of
from reader.saved import csv_rows, save
from reader.tabs import until
from worked_plate import WorkedPlate, centre

# How many pixels of a PNG have each of these colours.
COLOURS = """async ([data, colours]) => {
  const image = Object.assign(new Image(), {src: `data:image/png;base64,${data}`});
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
  const count = ([r, g, b]) => pixels.filter(p => (p & 0xffffff) === (b << 16 | g << 8 | r)).length;
  return colours.map(count);
}"""


def test_the_mouse_previews_on_its_way_and_leaves_the_choice_alone(visit):
    page = visit("index", permissions=["clipboard-read", "clipboard-write"])
    plate = WorkedPlate(page, "apercu")
    pupils, subjects = (plate.data[key].tolist() for key in ("pupils", "subjects"))
    plate.click(plate.label(1, "Noé"))
    plate.click(plate.label(2, "Géo"))
    row, query = plate.reads("row"), f"?apercu.eleve={pupils.index('Noé')}"
    query += f"&apercu.matiere={subjects.index('Géo')}"

    page.mouse.move(*centre(plate.label(0, "Zoé")), steps=8)
    assert plate.reads("row") != row
    assert plate.label(1, "Zoé").get_attribute("fill") == "var(--pick)"
    assert plate.setting("eleve") == pupils.index("Noé")
    screen = json.loads(save(plate.figure, "json"))["screen"]  # as by keys, the mouse still there
    assert [setting["text"] for setting in screen["settings"]] == ["non", "Noé", "Géo"]
    assert screen["readouts"][1]["text"].partition(" → ")[0] == row

    button = plate.figure.locator("[data-tool=link]")
    page.mouse.move(*centre(plate.label(0, "Awa")))
    page.mouse.move(*centre(button), steps=12)
    assert plate.reads("row") == row
    button.click()
    until(
        lambda: page.evaluate("navigator.clipboard.readText()").partition(".html")[2],
        query + "#planche-apercu",
    )
    until(lambda: page.evaluate("location.search"), query)

    set_state(plate.figure, {"transposer": 1})
    rows = csv_rows(save(plate.figure, "csv"))
    at = rows.index(["Matière", *pupils])
    assert rows[at + 1] == [subjects[0], *map(str, plate.data["table"][:, 0])]


def test_a_file_saved_during_a_glide_or_a_play_is_the_plate_at_rest(visit, sample):
    page = visit(sample, reduced_motion="no-preference")
    figure = awake(page, "wave")
    with page.expect_download() as event:
        figure.evaluate(
            """figure => {
              for (const s of ["[data-play]", "[data-tool=svg]"]) figure.querySelector(s).click();
            }"""
        )
    svg = ET.parse(event.value.path()).getroot()
    expect(figure.locator("[data-play]")).to_have_attribute("aria-pressed", "false")
    assert "Étape\u00a0: 2" not in "".join(svg.itertext()) and "Étape\u00a0: 1" in "".join(
        svg.itertext()
    )
    still = awake(visit(sample, "?wave.step=1"), "wave")
    at_rest(still)
    curve = still.locator("path[stroke='var(--variable)']").get_attribute("d")
    assert svg.find(".//{*}path[@stroke='#7646b4']").get("d") == curve


def test_the_png_shows_the_state_and_its_pictures_in_the_light_theme(visit, sample):
    page = visit(sample, color_scheme="dark")
    figure, counts = awake(page, "wave"), []
    for height in (10, 20):
        set_state(figure, {"height": height})
        data = base64.b64encode(save(figure, "png")).decode()
        counts.append(page.evaluate(COLOURS, [data, [(36, 104, 201), (0, 0, 0), (253, 252, 249)]]))
    (bars, black, paper), (taller, _, _) = counts
    assert taller == pytest.approx(2 * bars, rel=0.03) and bars > 10_000
    assert black > 40_000 and paper > 1_000_000
    expect(page.locator(":root")).to_have_css("background-color", "rgb(22, 24, 28)")


def test_formulas_and_matrices_keep_their_meaning_as_plain_text(visit, sample):
    page = visit(sample)
    four, wave = (json.loads(save(awake(page, n), "json"))["screen"] for n in ("four", "wave"))
    assert four["caption"].endswith("((a+b)/2)√(x₁)R⁻¹.")
    assert wave["readouts"][2] == {"label": "Matrice", "text": "[1,0 0,0] [0,0 1,0]"}


def test_the_numbers_follow_a_play_at_each_step(visit, sample):
    figure = awake(visit(sample), "wave")
    figure.locator("[data-tool=numbers]").click()
    seen = figure.evaluate(
        """figure => new Promise(resolve => {
          const [line, seen] = [figure.querySelector(".numbers > p"), []];
          new MutationObserver(() => {
            seen.push([line.textContent, figure.querySelector(".numbers td + td").textContent]);
            if (seen.length === 3) resolve(seen);
          }).observe(line, {characterData: true, subtree: true});
          figure.querySelector("[data-play]").click();
        })"""
    )
    assert [line.split(" · ")[1][-1] for line, _ in seen] == ["1", "2", "3"]
    assert [sine for _, sine in seen] == ["0,8415", "0,9093", "0,1411"]


def test_a_link_on_show_follows_every_plate(visit, sample):
    page = visit(sample)
    page.evaluate("navigator.clipboard.writeText = () => Promise.reject(), 0")
    figure = awake(page, "drag")
    figure.locator("[data-tool=link]").click()
    expect(figure.locator(".link")).to_be_visible()
    set_state(awake(page, "wave"), {"flip": 1})
    assert figure.locator(".link").input_value().endswith("?wave.flip=1#planche-drag")


def test_paper_holds_the_open_numbers_and_leaves_folds_as_they_were(visit, sample):
    page = visit(sample, "?pick.pupil=4")
    awake(page, "pick").locator("[data-tool=numbers]").click()
    text = " ".join(" ".join(sheets_of(page.pdf())).split())
    assert "Anaïs 4 −13,25" in text and "Élève : Éloi" in text
    assert page.locator(".fold[open]").count() == 0
