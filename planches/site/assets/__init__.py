"""The fonts and styles that a page carries."""
