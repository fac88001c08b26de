"""The course's tables, loaded or simulated."""
