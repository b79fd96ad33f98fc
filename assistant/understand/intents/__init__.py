"""Tell what kind of message a student sent, from example phrasings and without a paid model."""
