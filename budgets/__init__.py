"""What is spent on models, and the record of it."""
