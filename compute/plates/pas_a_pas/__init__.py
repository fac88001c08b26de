"""The plates and exercises of `content/pas-a-pas.md`."""
