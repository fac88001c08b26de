"""The stock way, run in a peer's folder: markdown, jinja2, and every library inlined."""

import re
from pathlib import Path

import jinja2
import markdown

from bench.peers.figures import figure

PAGE = """<!doctype html>
<html lang="fr"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{{ title }}</title><link rel="icon" href="data:,">
<style>{{ read("page.css") }}</style>
<script>{{ read("altair.js") }}</script>
<script>{{ read("live.js") }}</script>
<main><h1>{{ title }}</h1>{{ body }}</main>
<style>{{ read("katex-inlined.css") }}</style>
<script>{{ read("katex/katex.min.js") }}</script>
<script>
for (const tex of document.querySelectorAll(".arithmatex"))
  katex.render(tex.textContent.trim().slice(2, -2), tex, {displayMode: tex.tagName == "DIV"});
</script></html>"""
EXTENSIONS = ["extra", "meta", "toc", "codehilite", "pymdownx.arithmatex"]

if __name__ == "__main__":
    converter = markdown.Markdown(
        extensions=EXTENSIONS, extension_configs={"pymdownx.arithmatex": {"generic": True}}
    )
    body = converter.convert(Path("index.md").read_text("utf-8"))
    body = re.sub(r"<p>PLATE ([\w-]+)</p>", lambda found: figure(found[1]), body)
    page = jinja2.Template(PAGE).render(
        title=converter.Meta["title"][0],
        body=body,
        read=lambda name: Path("vendor", name).read_text("utf-8"),
    )
    Path("index.html").write_text(page, "utf-8")
