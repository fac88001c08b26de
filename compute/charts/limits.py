"""How much a map draws. A study needs these without loading anything that draws."""

from contextvars import ContextVar

MOST_POINTS = 500  # past this, a cloud is shown by its density and its farthest points
EXTREMES = 50  # points drawn over a density
MOST_ARROWS = 16  # past this, only the longest are drawn
ARROWS_IN_A_CROWD = 8

# A map that can be explored.
MOST_FOUND = 100_000  # points of its largest cloud
MAP_BYTES = 1_050_000  # for its points, in a report of 2 MB
ROOM_LEFT = ContextVar("room_left", default=MAP_BYTES)  # less, if the rest of the page is heavy
NAME_LENGTH, LABEL_LENGTH = 200, 24  # characters of a name that is picked, and of one on the map
MOST_COLOURINGS = 50
MOST_COLOURS = 10  # past this, the rarer groups are grey
MOST_CENTRES = 50
