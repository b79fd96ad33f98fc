"""What the curriculum team should write next, and how well their own questions are answered."""
