"""The assistant on the marking page: it drafts remarks, and a mentor decides."""
