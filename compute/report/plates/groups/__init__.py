"""The plates on groups of rows, whether a column gives them or a tree finds them."""
