"""Parts that several plates draw."""
