"""Pandu beside plain RAG and LangChain: spend, evidence and time, in one run."""

from bench.peers.runner import run

__all__ = ["run"]
