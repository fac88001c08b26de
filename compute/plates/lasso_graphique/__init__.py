"""The plates and exercises of `content/lasso-graphique.md`."""
