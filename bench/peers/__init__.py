"""Pandu beside plain RAG and LangChain: tokens, evidence, time and memory, in one run."""

from bench.peers.runner import run

__all__ = ["run"]
