"""The mathematics: pure typed numpy, with no chart and no file."""
