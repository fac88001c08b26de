"""The study of a user's table."""
