"""A report's plates. Each takes a `Study`; in the site, that of the decathlon."""
