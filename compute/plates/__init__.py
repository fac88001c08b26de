"""One folder per page, and one module per plate. A name that starts with `_` is no plate."""
