"""All that the course computes: mathematics, data sets, charts, plates and the report."""
