"""The local models: the embedder, the reranker, and classifiers over their vectors."""
