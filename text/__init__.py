"""Plain-text policies for Indonesian and English. Nothing here touches the database."""
