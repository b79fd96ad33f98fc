"""What a team would build instead: plain RAG, and a LangChain agent with or without a reranker."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any
from uuid import uuid4

from django.conf import settings
from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware, ToolCallLimitMiddleware
from langchain.tools import tool
from langchain_core.documents import Document
from langchain_huggingface import HuggingFaceEmbeddings
from langchain_openai import ChatOpenAI
from langchain_postgres import PGEngine, PGVectorStore
from langgraph.checkpoint.memory import InMemorySaver
from sentence_transformers import CrossEncoder

from bench.peers.contest import Chat, Evidence, Stack
from bench.peers.provider import SEARCH_TOOL, SUMMARY_MODEL
from bench.peers.report import AGENT, INT8, PLAIN, RERANKED
from courses.models import Course, Passage
from text.encoding.cores import on_all_cores
from text.encoding.encoders import reranker

TOP, CANDIDATES = 5, 20
INSTRUCTIONS = (
    "You are the tutor of an online course. Answer from the course's passages only, and cite them. "
    "If they don't cover the question, say so. Write in the student's language."
)

Search = Callable[[str], list[Document]]
Scorer = Callable[[list[tuple[str, str]]], Sequence[float]]


def timed_peers(course: Course, url: str) -> dict[str, Stack]:
    store = _vector_store(course)
    reranked = {RERANKED: _searcher(store, _torch_scorer()), INT8: _searcher(store, _int8_scorer)}
    return _stacks(_searcher(store), reranked, url)


def counted_peers(course: Course, url: str) -> dict[str, Stack]:
    """Only their tokens count, so a search that comes again is not run again."""
    store = _vector_store(course)
    reranked = {RERANKED: cache(_searcher(store, _torch_scorer()))}
    return _stacks(cache(_searcher(store)), reranked, url)


def _stacks(plain: Search, reranked: Mapping[str, Search], url: str) -> dict[str, Stack]:
    searches = {AGENT: plain, **reranked}
    agents = {name: partial(AgentThread, Agent(each, url)) for name, each in searches.items()}
    return {PLAIN: partial(PlainRag, plain, url), **agents}


@cache
def embeddings() -> HuggingFaceEmbeddings:
    return HuggingFaceEmbeddings(model_name=settings.PANDU_EMBEDDING_MODEL)


@cache
def _torch_scorer() -> Scorer:
    return CrossEncoder(settings.PANDU_RERANKER_MODEL).predict


def _int8_scorer(pairs: list[tuple[str, str]]) -> list[float]:
    """Pandu's own converted model, to tell what is owed to ONNX from what is not."""
    return on_all_cores(lambda pair: reranker().score(*pair), pairs)


def _vector_store(course: Course) -> PGVectorStore:
    """The same passages as Pandu's, in a table of the same database."""
    url = re.sub(r"^\w+", "postgresql+asyncpg", os.environ["DATABASE_URL"])
    engine = PGEngine.from_connection_string(url)
    table = f"peer_{course.pk}"
    engine.init_vectorstore_table(table, len(embeddings().embed_query("")))
    store = PGVectorStore.create_sync(engine, embeddings(), table)
    passages = Passage.objects.filter(course=course).select_related("lesson")
    store.add_documents(list(map(_document, passages.prefetch_related("sentences"))))
    return store


def _searcher(store: PGVectorStore, scorer: Scorer | None = None) -> Search:
    def search(query: str) -> list[Document]:
        found = store.similarity_search(query, CANDIDATES if scorer else TOP)
        if scorer:
            scores = scorer([(query, each.page_content) for each in found])
            found = [found[n] for n in sorted(range(len(found)), key=lambda n: -scores[n])]
        return found[:TOP]

    return search


@dataclass
class PlainRag(Chat):
    """Five whole passages for each message, and the whole history without its old passages."""

    search: Search
    url: str
    history: list[tuple[str, str]] = field(default_factory=list)

    def ask(self, message: str) -> Evidence:
        found = self.search(message)
        request = ("user", f"{_shown(found)}\n\nQuestion: {message}")
        chunks = _model(self.url).stream([("system", INSTRUCTIONS), *self.history, request])
        self.history += [("user", message), ("assistant", "".join(each.text for each in chunks))]
        return _evidence(found)


class Agent:
    """Built once, like a server's. Each conversation is a thread of it."""

    def __init__(self, search: Search, url: str) -> None:
        self.found: list[Document] = []

        @tool(SEARCH_TOOL)
        def search_course(query: str) -> str:
            """Search the course for passages that help to answer a question."""
            self.found = search(query)
            return _shown(self.found)

        # The 20 messages that it keeps by default are more than the trigger here, so it would
        # summarise at every call. Eight are two turns.
        summaries = SummarizationMiddleware(
            _model(url, SUMMARY_MODEL), trigger=("tokens", 4000), keep=("messages", 8)
        )
        self.graph: Any = create_agent(
            _model(url),
            [search_course],
            system_prompt=INSTRUCTIONS,
            middleware=[summaries, ToolCallLimitMiddleware(run_limit=3)],
            checkpointer=InMemorySaver(),
        )


@dataclass
class AgentThread(Chat):
    agent: Agent
    id: str = field(default_factory=lambda: str(uuid4()))

    def ask(self, message: str) -> Evidence:
        request = {"messages": [("user", message)]}
        thread = {"configurable": {"thread_id": self.id}}
        list(self.agent.graph.stream(request, thread, stream_mode="messages"))
        return _evidence(self.agent.found)


@cache
def _model(url: str, name: str = "scripted") -> ChatOpenAI:
    return ChatOpenAI(model=name, base_url=url, api_key="none", stream_usage=True, streaming=True)


def _document(passage: Passage) -> Document:
    """A lesson of one passage has only its file's name for a heading, which would be noise."""
    text = " ".join(e.text for e in sorted(passage.sentences.all(), key=lambda e: e.position))
    heading = f"{' > '.join(passage.headings)}\n" if len(passage.headings) > 1 else ""
    return Document(heading + text, metadata={"lesson": passage.lesson.key})


def _shown(found: Sequence[Document]) -> str:
    return "\n\n".join(f"[{n}] {each.page_content}" for n, each in enumerate(found, 1))


def _evidence(found: Sequence[Document]) -> Evidence:
    return [(each.metadata["lesson"], each.page_content) for each in found]
