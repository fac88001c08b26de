"""The plates and exercises of `content/acp.md`."""
