"""The plates of the reports of a CA and of an MCA."""
