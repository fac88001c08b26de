"""The plates and exercises of `content/svd.md`."""
