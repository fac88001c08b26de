"""From parsed pages to their HTML: what each offers to links, and what it takes from others."""
