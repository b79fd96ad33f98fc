"""Practice cards: their drafts, and the page on which editors decide on them."""
