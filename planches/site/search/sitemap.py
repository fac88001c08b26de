"""The list of pages that search engines read (sitemaps.org)."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

SITEMAP = "sitemap.xml"


def sitemap(url: str, pages: Iterable[str]) -> bytes:
    """It gives no dates, so that the same sources always build the same file."""
    places = (f"{url.rstrip('/')}/{quote(page)}.html" for page in pages)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
        *(f"<url><loc>{escape(place)}</loc></url>" for place in places),
        "</urlset>\n",
    ]
    return "\n".join(lines).encode()
