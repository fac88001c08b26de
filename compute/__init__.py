"""The mathematics of the site: pure numpy, with no chart and no file."""
