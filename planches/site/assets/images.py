"""Inlines the files that a site's own templates and style sheets name."""

import base64
import posixpath
import re
from html import unescape
from urllib.parse import unquote, urlsplit

from planches.errors import Problem, UserError
from planches.site.sources import Sources
from planches.text import decode

LARGEST_FILE = 20_000_000
_FOLDERS = ("static", "content", "templates")
_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|#|$")
_MARKUP = re.compile(
    r"""(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>"""
    r"""|<(?P<tag>[a-z]+)\s(?:"[^"]*+"|'[^']*+'|[^>"']++)*+>"""
)
_ATTRIBUTE = re.compile(r"""(\s([\w:-]+)\s*=\s*)(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_URL = re.compile(r"""(?is)/\*.*?\*/|\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"')]*))\s*\)""")
_MEDIA = ("img", "source", "video", "audio", "input")
# `mimetypes` answers from the system's own tables, so two machines would build different pages.
_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in "png jpeg gif webp avif apng bmp".split()},
    **{f".{kind}": f"video/{kind}" for kind in "mp4 webm".split()},
    **{f".{kind}": f"audio/{kind}" for kind in "ogg wav flac aac".split()},
    **{f".{kind}": f"text/{kind}" for kind in "css csv html vtt".split()},
    **{f".{kind}": f"application/{kind}" for kind in "pdf json zip".split()},
    **{".jpg": "image/jpeg", ".svg": "image/svg+xml", ".ico": "image/x-icon", ".txt": "text/plain"},
    **{".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".mov": "video/quicktime", ".ogv": "video/ogg"},
    **{f".{kind}": f"font/{kind}" for kind in "woff woff2 ttf otf".split()},
    **{".js": "text/javascript", ".mjs": "text/javascript"},
}


def data_address(path: str, data: bytes) -> str:
    media = _TYPES.get(posixpath.splitext(path)[1].lower(), "application/octet-stream")
    return f"data:{media};base64,{base64.b64encode(data).decode()}"


class Images:
    """`files` are those that may have named an image; its path may start from their folder."""

    def __init__(self, site: Sources, files: list[str]) -> None:
        self._site, self._files = site, files

    def in_html(self, html: str) -> str:
        return _MARKUP.sub(self._in_element, html)

    def in_css(self, css: str) -> str:
        def inlined(found: re.Match[str]) -> str:
            target = "".join(found.groups(""))
            # A page's own styles come through here too, and are left as they are.
            address = not _ELSEWHERE.match(target) and self._place(target) and self._inlined(target)
            return f"url({address})" if address else found[0]

        return _URL.sub(inlined, css)

    def _in_element(self, element: re.Match[str]) -> str:
        text, tag = element[0], (element["tag"] or "").lower()
        if not tag:
            return self.in_css(text) if text[:6].lower() == "<style" else text
        if tag not in (*_MEDIA, "image", "link") and "url(" not in text:
            return text
        shows_link = tag == "image" or (tag == "link" and re.search(r"rel=[^>=]*icon", text))

        def inlined(found: re.Match[str]) -> str:
            name, value = found[2].lower(), "".join(found.groups("")[2:])
            if name == "style":
                return self.in_css(found[0])
            if tag in _MEDIA and name == "srcset" and "data:" not in value:
                choices = (choice.strip().partition(" ") for choice in value.split(","))
                listed = (f"{self._inlined(path) or path} {size}" for path, _, size in choices)
                return f'{found[1]}"{", ".join(listed)}"'
            shown = name.endswith("href") if shows_link else name in ("src", "poster")
            address = shown and self._inlined(unescape(value))
            return f'{found[1]}"{address}"' if address else found[0]

        return _ATTRIBUTE.sub(inlined, text)

    def _inlined(self, target: str) -> str | None:
        """None for an address that is not a file of the site."""
        if _ELSEWHERE.match(target):
            return None
        address = urlsplit(target)
        name = unquote(address.path).lstrip("/")
        for folder in (posixpath.dirname(self._files[0]), *_FOLDERS, ""):
            path = posixpath.normpath(posixpath.join(folder, name))
            if (
                path.partition("/")[0] not in _FOLDERS
                or (data := self._site.read(self._site.stored(path))) is None
            ):
                continue
            if len(data) > LARGEST_FILE:
                raise self._fault(
                    target, f"is over {LARGEST_FILE // 10**6} MB: too large for a page"
                )
            return data_address(path, data) + (address.fragment and f"#{address.fragment}")
        if target.startswith("/"):  # On the server that hosts the site.
            return None
        raise self._fault(target, "is not found: save it under static/")

    def _place(self, target: str) -> tuple[str, int] | None:
        places = (
            (file, number)
            for file in self._files
            for number, line in enumerate(decode(self._site.read(file) or b"").split("\n"), 1)
            if target in line
        )
        return next(places, None)

    def _fault(self, target: str, cause: str) -> UserError:
        file, line = self._place(target) or (self._files[0], 0)
        return UserError(Problem(file, line, f"'{target}' {cause}"))
