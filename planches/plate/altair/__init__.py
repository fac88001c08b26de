"""An author's own Altair chart, as a panel of a plate."""
