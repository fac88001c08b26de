"""From one Markdown file to a tree of HTML pieces, knowing nothing of the rest of the site."""
