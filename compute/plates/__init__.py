"""One module per plate. Modules whose name starts with `_` hold shared parts."""
