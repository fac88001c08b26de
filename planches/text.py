"""Bytes to text, for every file that a user may have saved."""

EDITORS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
SPREADSHEETS = (*EDITORS, "mac-roman")  # Excel still offers « CSV (Macintosh) ».


def encoding_of(data: bytes, encodings: tuple[str, ...] = EDITORS) -> str:
    import chardet  # Slow to import.

    # The first accent of a long table can be on its last line.
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) or 1)
    return found["encoding"] or "utf-8"


def as_text(data: bytes, encoding: str) -> str:
    """With LF endings."""
    text = data.decode(encoding, "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode(data: bytes, encodings: tuple[str, ...] = EDITORS) -> str:
    """The text of a file in one of `encodings`, with LF endings."""
    return as_text(data, encoding_of(data, encodings))
