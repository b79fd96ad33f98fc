"""Hybrid retrieval, reranking and extraction."""
