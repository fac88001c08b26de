"""TeX as lecturers write it, brought down to what math-core converts."""
