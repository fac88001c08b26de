"""The plates and exercises of `content/espaces-euclidiens.md`."""
