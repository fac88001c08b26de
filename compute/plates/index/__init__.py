"""The plates and exercises of `content/index.md`."""
