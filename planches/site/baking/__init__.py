"""Runs plates in worker processes, and notes what each depends on."""
