"""`planches serve`: the site in memory, rebuilt at each save and pushed to open pages."""
