"""Bytes to text, for every file that a user may have saved."""

EDITORS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
SPREADSHEETS = (*EDITORS, "mac-roman")  # Excel still offers « CSV (Macintosh) ».


def decode(data: bytes, encodings: tuple[str, ...] = EDITORS) -> str:
    """The text of a file in one of `encodings`, with LF endings."""
    import chardet  # Slow to import.

    # The first accent of a long table can be on its last line.
    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) or 1)
    text = data.decode(found["encoding"] or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
