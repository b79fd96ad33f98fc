"""Rebuild a PDF's words, paragraphs, headings and tables from where its letters stand."""
