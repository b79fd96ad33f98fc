"""What students have finished: the overview, the gradebook and what to revise."""
