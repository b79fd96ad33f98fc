"""A worker imports this, so that loading a model for its first task isn't taken for a leak."""

from text.encoding.encoders import embedder, reranker

reranker().score("Apa itu ROAS?", "ROAS adalah pendapatan dibagi biaya iklan.")
embedder().question("Apa itu ROAS?")
