"""What chance alone would give, for the verdicts of a report."""
