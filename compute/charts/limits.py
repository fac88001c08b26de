"""How much a map draws. A study needs these without loading anything that draws."""

MOST_POINTS = 500  # past this, a cloud is shown by its density and its farthest points
EXTREMES = 50  # points drawn over a density
MOST_ARROWS = 16  # past this, only the longest are drawn
ARROWS_IN_A_CROWD = 8
