"""Build one page and photograph it: `python tests/look.py PAGE FOLDER [PLATE[:input=3,...] ...]`.

Each plate (all by default) is shot wide in the light theme and narrow in the dark one, in the
state given. With --text, the whole page is shot too, in slices. Faulty labels are printed.
"""

import argparse
import gzip
import sys
from pathlib import Path

from browsing import LABEL_FAULTS, awake, launch, set_state
from playwright.sync_api import sync_playwright

from planches.errors import UserError
from planches.site.build import Site

VIEWS = {"wide": (1400, "light", 1500), "narrow": (360, "dark", 2000)}


def shoot(page, args, view):
    every = page.locator("[data-plate]").evaluate_all("all => all.map(f => f.dataset.plate)")
    for wanted in args.plates or every:
        name, _, settings = wanted.partition(":")
        figure = awake(page, name)
        pairs = (pair.split("=") for pair in settings.split(",") if pair)
        set_state(figure, {key: float(value) for key, value in pairs})
        for fault in figure.evaluate(LABEL_FAULTS):
            print(f"{wanted}, {view}: {fault}")
        figure.screenshot(path=args.folder / f"{wanted.replace(':', '-')}-{view}.png")
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        print(f"{view}: the page scrolls sideways")
    if args.text:
        width, _, height = VIEWS[view]
        for n, top in enumerate(range(0, page.evaluate("document.body.scrollHeight"), height)):
            clip = {"x": 0, "y": top, "width": width, "height": height}
            page.screenshot(path=args.folder / f"text-{view}-{n:02}.png", clip=clip, full_page=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page")
    parser.add_argument("folder", type=Path)
    parser.add_argument("plates", nargs="*")
    parser.add_argument("--text", action="store_true")
    parser.add_argument("--no-pictures", action="store_true", help="only build")
    args = parser.parse_args()
    with Site.at(Path(__file__).parents[1]) as site:
        try:
            files = site.build([args.page])
        except UserError as error:
            sys.exit(str(error))
    (args.folder / "data").mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (args.folder / name).write_bytes(data)
    print(f"{len(gzip.compress(files[f'{args.page}.html'])) / 1000:.0f} kB gzip")
    if args.no_pictures:
        return
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for view, (width, scheme, height) in VIEWS.items():
            size = {"width": width, "height": height}
            page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
            page.on("pageerror", lambda error: print("page error:", error.stack))
            page.on("console", lambda message: print("console:", message.text))
            page.goto((args.folder / f"{args.page}.html").resolve().as_uri())
            shoot(page, args, view)
            page.close()


if __name__ == "__main__":
    main()
