"""Mouse and keys on the sample site, in Chromium and in Firefox."""

import csv
import io
import json
import math
import xml.etree.ElementTree as ET

import pytest
from reader.audits import sheets_of
from reader.tabs import until

STATUS = "[role=status]"
LENGTH, SIGNED = "[data-value='drag.length']", "[data-value='wave.signed']"
PICKED = "#planche-pick output"
HEIGHT = "input[name=height]"


def point(tab):
    return tab.get("[name^=p-]", "+e.value")


def tool(plate, name):
    return f"#planche-{plate} [data-tool={name}]"


def test_the_point_follows_the_mouse_and_the_arrows(tab):
    tab.show("drag")
    tab.mouse(tab.centre(".handle"), tab.place("drag", 0, 0, 0), tab.place("drag", 0, -2, 1.5))
    x, y = point(tab)
    assert (x, y) == pytest.approx((-2, 1.5), abs=0.03)
    tab.expect(LENGTH, [f"{math.hypot(x, y):.2f}".replace(".", ",")])
    dot = tab.centre("#planche-drag path[fill='var(--pick)']")
    assert dot == pytest.approx(tab.place("drag", 0, x, y), abs=1)
    assert tab.centre(".handle") == pytest.approx(dot, abs=1)

    tab.type(".handle", "ArrowRight", "ArrowDown", "ArrowDown")
    assert point(tab) == pytest.approx([x + 0.08, y - 0.16], abs=0.025)
    tab.mouse(tab.place("drag", 0, 2, -2))
    assert point(tab) == pytest.approx([2, -2], abs=0.03)
    tab.mouse(tab.centre(".handle"), (1270, 890))
    assert point(tab) == [3, -3]


def test_a_point_or_a_cell_is_picked_by_mouse_or_keys(tab):
    tab.show("pick")
    tab.mouse(tab.place("pick", 0, 8.5, 15))
    tab.expect(PICKED, ["a</script>b", "8,00"])
    assert tab.get("#planche-pick .panel-title")[0] == "Notes de a</script>b"
    tab.mouse(tab.place("pick", 0, 10, 1))  # Near nothing.
    tab.expect(PICKED, ["a</script>b", "8,00"])
    tab.mouse(tab.place("pick", 1, 1, 2))
    tab.expect(PICKED, ["=1+1", "9,00"])

    tab.type("[name=pupil]", "ArrowDown", "ArrowDown", "Tab", "ArrowLeft")
    tab.expect(PICKED, ["Éloi", "17,25"])
    outline = tab.centre("#planche-pick path[stroke='var(--pick)']")
    assert outline == pytest.approx(tab.place("pick", 1, 0, 4), abs=2)


def test_a_name_picks_its_own_mark_and_no_other(tab):
    def click_on(words, nth):
        spots = tab.get("#planche-pick text", "[e.textContent, e.getBoundingClientRect().toJSON()]")
        box = [box for text, box in spots if text == words][nth]
        tab.mouse((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

    tab.show("pick")
    click_on('dit "Zoé"; fin', 0)
    tab.expect(PICKED, ['dit "Zoé"; fin', "15,00"])
    click_on("milieu", 0)  # Within reach of "=1+1".
    click_on("Arts", -1)  # The heading of a column, within reach of its last cell.
    tab.expect(PICKED, ['dit "Zoé"; fin', "17,00"])


def test_slider_and_switch_drive_marks_pictures_and_sentences(tab):
    tab.show("wave")
    bars, picture = "#planche-wave path[fill='var(--high)']", "#planche-wave image"
    heights, before = tab.get(bars, "e.getBBox().height"), tab.get(picture, "e.href.baseVal")
    tab.type(HEIGHT, "End")
    tab.type("[name=flip]", "Space")
    tab.expect(SIGNED, ["−2,0", "−2,00"])
    assert tab.get(HEIGHT, "e.ariaValueText") == ["2,0"]
    assert tab.get(".matrix") == ["−2,0   0,0\n 0,0   1,0"]
    assert tab.get(bars, "e.getBBox().height") == pytest.approx([2 * h for h in heights], abs=0.2)
    assert tab.get(picture, "e.href.baseVal") != before

    tab.click(tool("wave", "reset"))
    tab.expect(SIGNED, ["1,0", "1,00"])
    assert tab.get(bars, "e.getBBox().height") == pytest.approx(heights, abs=0.1)
    until(lambda: tab.js("() => location.search"), "")


def test_the_player_steps_then_plays_to_the_end(tab):
    tab.show("wave")
    step = "[data-value='wave.step_value']"
    tab.type("[data-step='1']", "Enter", "Enter")
    tab.click("[data-step='-1']")
    tab.expect(step, ["1"])
    tab.click("[data-play]")
    tab.expect(step, ["3"])
    tab.expect("[data-play]", ["false"], "e.ariaPressed")


def test_readouts_are_announced_once_a_change_settles(tab):
    tab.show("wave")
    tab.js(
        """() => {
          const status = document.querySelector("[role=status]");
          window.heard = [];
          new MutationObserver(() => heard.push(status.textContent))
            .observe(status, {childList: true});
          const input = document.querySelector("[name=height]");
          for (const value of [11, 12, 13]) {
            input.value = value;
            input.dispatchEvent(new Event("input", {bubbles: true}));
          }
        }"""
    )
    said = "Amplitude signée 1,3. Matrice 1,3  0,0\n0,0  1,0"
    until(lambda: tab.js("() => heard"), [said])
    tab.click(".right input")
    tab.expect(STATUS, ["Exact. C’est la somme."], "e.textContent.trim()")
    assert tab.get(".feedback", "e.checkVisibility()") == [False, True]


def test_the_address_keeps_settings_through_anchors_back_and_reload(tab, sample):
    def address():
        return tab.js("() => location.search + location.hash")

    tab.show("wave")
    tab.type(HEIGHT, "End")
    tab.click(".contents [href='#blocs']")
    until(address, "?wave.height=20#blocs")
    tab.expect("#blocs", [True], "Math.abs(e.getBoundingClientRect().top) < 40")
    tab.type(HEIGHT, "Home")
    until(address, "?wave.height=0#blocs")
    tab.js("() => history.back()")
    until(address, "?wave.height=20")
    tab.expect(SIGNED, ["2,0", "2,00"])

    tab.goto(f"{sample.as_uri()}?drag.p-x=-3&drag.p-y=0&pick.pupil=2&pick.column=1&wave.flip=1")
    tab.expect(f"{LENGTH}, {PICKED}, {SIGNED}", ["3,00", "=1+1", "9,00", "−1,0", "−1,00"])


def test_a_link_opens_the_tab_and_fold_around_its_plate(tab, sample):
    tab.goto(f"{sample.as_uri()}?folded.size=2#planche-folded")
    tab.expect("#planche-folded", [True], "e.checkVisibility() && 'ready' in e.dataset")
    bar = tab.centre("#planche-folded path[fill='var(--high)']")
    assert bar == pytest.approx(tab.place("folded", 0, 1, 1.5), abs=1)


def test_a_chart_in_a_closed_tab_and_fold_shows_at_full_width(tab):
    tab.type(".tab :checked", "ArrowRight")
    assert tab.get(".tab-body", "e.checkVisibility()") == [False, True]
    tab.click(".tab-body summary")
    tab.show("folded")
    widths = tab.get("#planche-drag .marks, #planche-folded svg", "e.getBoundingClientRect().width")
    assert widths[-1] == pytest.approx(widths[0]) and widths[0] > 300


def test_downloads_hold_the_current_state(tab, sample):
    tab.show("pick")
    tab.type("[name=pupil]", "ArrowDown")

    name, data = tab.save(tool("pick", "csv"))
    assert name == "pick.csv" and data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=";"))
    assert rows[:18] == [
        ["Planche\u00a02. Choisir un élève", "", ""],
        ["Tout ce qu’une page sait faire", "", ""],
        ["", "", ""],
        ["Réglages", "", ""],
        ["Élève", "a</script>b", ""],
        ["Matière", "Maths", ""],
        ["", "", ""],
        ["Résultats", "", ""],
        ["Élève", "a</script>b", ""],
        ["Note", "8,00", ""],
        ["", "", ""],
        ["Notes de a</script>b", "", ""],
        ["Élève", "Maths", "Écart"],
        ["Anaïs", "4", "-4"],
        ["a</script>b", "8", "0"],
        ["'=1+1", "12", "4"],
        ['dit "Zoé"; fin', "15", "7"],
        ["Éloi", "17,25", "9,25"],
    ]
    assert ["Élève", "Arts", ""] in rows

    name, data = tab.save(tool("pick", "json"))
    assert name == "pick.json"
    saved = json.loads(data)
    screen = saved.pop("screen")
    assert saved == json.loads((sample.parent / "data/pick.json").read_bytes())
    assert screen["link"] == "index.html?pick.pupil=1#planche-pick"
    assert screen["values"]["mark"] == 8
    assert screen["tables"][0]["rows"][0] == ["Anaïs", 4, -4]

    name, data = tab.save(tool("pick", "png"))
    assert name == "pick.png" and data.startswith(b"\x89PNG")
    assert int.from_bytes(data[16:20]) >= 2400

    name, data = tab.save(tool("pick", "svg"))
    assert name == "pick.svg" and b"var(" not in data
    svg = ET.fromstring(data)
    assert {"Notes de a</script>b", "Le tableau", "=1+1"} <= set(svg.itertext())
    dots = [path.get("fill") for path in svg.findall(".//{*}path[@fill]")]
    assert dots[:3] == ["#0b7a75", "#e26d00", "#0b7a75"]


def test_numbers_follow_the_plate_and_tables_sort(tab):
    tab.show("pick")
    tab.click(tool("pick", "numbers"))
    gaps = "#planche-pick .numbers > div:first-of-type td:last-child"
    tab.expect(gaps, ["0", "4", "8", "11", "13,25", "−1"])
    tab.type("[name=pupil]", "End")
    tab.expect(gaps, ["1", "5", "9", "12", "14,25", "0"])
    tab.click("#planche-pick .numbers > div:first-of-type th:last-child button")
    tab.type("[name=pupil]", "Home")
    tab.expect(gaps, ["13,25", "11", "8", "4", "0", "−1"])
    assert tab.get("#planche-pick .numbers > p") == ["Élève\u00a0: Anaïs · Matière\u00a0: Maths"]

    table = ".prose > .sortable"
    falling = ["1\u202f200", "3", "2,00\u00a0×\u00a010⁻⁷", "−1,50", "−30"]
    tab.type(f"{table} th:last-child button", "Enter")
    assert tab.get(f"{table} td:last-child") == [*falling, "—"]
    tab.press("Enter")
    assert tab.get(f"{table} td:last-child") == [*falling[::-1], "—"]
    tab.click(f"{table} th:first-child button")
    assert tab.get(f"{table} tbody th")[-3:] == ['dit "Zoé"; fin', "Éloi", "Farid"]
    assert tab.get(f"{table} thead th", "e.ariaSort") == ["ascending", None, None]


def test_a_plate_works_in_full_screen_and_the_page_keeps_its_place(tab):
    tab.show("four")
    tab.centre(tool("four", "project"))
    place = tab.js("() => scrollY")
    tab.click(tool("four", "project"))
    tab.expect(":root", [True], "e === document.fullscreenElement")
    tab.type("[name=radius]", "End")
    tab.expect(STATUS, ["Aire du disque 3,142"])
    behind = tab.get(f"h1, footer, {STATUS}", "Boolean(e.closest('[inert]'))")
    assert behind == [True, True, False]
    tab.press("Escape")
    tab.expect(".projected, [inert], :fullscreen", [])
    until(lambda: tab.js("() => scrollY"), pytest.approx(place, abs=2))  # Firefox rounds it.


def test_a_term_lights_its_marks(tab):
    tab.show("drag")
    marks = "#planche-drag :is([fill='var(--pick)'], [stroke='var(--individual)'])"
    opacity = "+getComputedStyle(e).opacity"
    tab.mouse(tab.centre(".instruction [data-term]"), down=False)
    tab.expect(marks, [0.2, 1], opacity)
    tab.mouse((5, 5), down=False)
    tab.expect(marks, [1, 1], opacity)
    tab.type("#planche-drag [data-term=pick]", "Tab")
    tab.expect(marks, [1, 0.2], opacity)


def test_links_preview_their_targets(tab):
    for address, words in {
        "#planche-wave": "Une courbe, des barres",
        "annexe.html#inertie": "La somme des variances",
        "annexe.html": "Les mots du cours",
        "#ref-pearson1901": "On lines and planes",
        "#note-1": "Le texte de la note",
    }.items():
        tab.mouse(tab.centre(f"#planches + p [href='{address}']"), down=False)
        tab.expect(".preview", [True], f"e.textContent.includes('{words}')")
        (box,) = tab.get(".preview", "e.getBoundingClientRect().toJSON()")
        assert 0 <= box["left"] < box["right"] <= 1280 and 0 <= box["top"] < box["bottom"] <= 900
        tab.press("Escape")
        tab.expect(".preview", [])
    tab.type("#planches + p [href='#planche-wave']", "Tab")
    tab.expect(".preview dfn", ["inertie"])


def test_the_contents_follow_the_reader(tab):
    for anchor in ("regler", "blocs", "deplacer"):
        tab.get(f"#{anchor}", "e.scrollIntoView()")
        tab.expect(".contents [aria-current]", [f"#{anchor}"], "e.hash")


def test_the_switch_darkens_text_and_figures(tab):
    tab.show("drag")
    tab.click(".theme")
    assert tab.get(":root", "getComputedStyle(e).backgroundColor") == ["rgb(22, 24, 28)"]
    dot = "#planche-drag path[fill='var(--pick)']"
    assert tab.get(dot, "getComputedStyle(e).fill") == ["rgb(255, 163, 71)"]
    assert tab.get(".theme", "e.ariaPressed") == ["true"]


def test_formulas_are_laid_out_in_their_font(tab, sample):
    assert tab.js("async () => [...await document.fonts.ready].map(f => f.status)") == ["loaded"]
    height = "e.getBoundingClientRect().height"
    (table,) = tab.get(".formula mtable", height)
    (bracket,) = tab.get(".formula mo:has(+ mtable)", height)
    assert bracket > 0.8 * table > 30
    tab.goto(sample.with_name("annexe.html").as_uri())
    tab.js("async () => void await document.fonts.ready")
    first, last = tab.get(".formula math > mi", "e.getBoundingClientRect().bottom")
    assert last == pytest.approx(first, abs=6)


def test_closed_tabs_and_folds_are_printed(tab):
    text = " ".join(sheets_of(tab.pdf()))
    assert "La somme vaut quatre" in text and "Une barre cachée" in text
    assert "Réinitialiser" not in text
