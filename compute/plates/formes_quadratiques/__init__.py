"""The plates and exercises of `content/formes-quadratiques.md`."""
