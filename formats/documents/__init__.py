"""Turn PDF, Office, HTML, text and caption files into the Markdown of lessons."""
