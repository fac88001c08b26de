"""Bytes to text, for every file that a user may have saved."""


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16 (with byte-order mark) or Windows-1252 file, with LF endings."""
    if not data:
        return ""
    from bs4.dammit import UnicodeDammit  # Slow to import.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
