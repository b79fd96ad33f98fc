"""What students have finished, and the pages that show it."""
