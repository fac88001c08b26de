"""What leads to a site's pages from outside them: its search page and its sitemap."""
