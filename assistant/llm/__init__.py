"""Talk to the model: its prompt, its memory and its rounds."""
