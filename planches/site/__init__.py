"""From a site's folder to its output files, redoing only what an edit has changed."""
