"""The programs that close a report, and redo its analysis."""
