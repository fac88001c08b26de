"""The decathlon, with its events named in French."""

from dataclasses import replace

from planches.tables import Table, read_table

EVENTS = {
    "100m": "100\u00a0m",
    "Long.jump": "Longueur",
    "Shot.put": "Poids",
    "High.jump": "Hauteur",
    "400m": "400\u00a0m",
    "110m.hurdle": "Haies",
    "Discus": "Disque",
    "Pole.vault": "Perche",
    "Javeline": "Javelot",
    "1500m": "1\u202f500\u00a0m",
}


def read_decathlon() -> Table:
    table = read_table("content/data/decathlon.csv")
    return replace(table, columns=[EVENTS[name] for name in table.columns])


def events(table: Table, *headings: str) -> list[int]:
    """The positions of these events, named as in the file."""
    return [table.columns.index(EVENTS[heading]) for heading in headings]
