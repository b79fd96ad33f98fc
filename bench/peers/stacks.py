"""What a team would build instead: plain RAG, and a LangChain agent with or without a reranker."""

import os
import re
from collections.abc import Callable, Sequence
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

from bench.peers.contest import AGENT, PANDU, PLAIN, Chat, PanduChat, Stack
from bench.peers.provider import PEER_MODEL, SEARCH_TOOL, SUMMARY_MODEL, FairProvider
from courses.models import Course, Passage

TOP, CANDIDATES = 5, 20
INSTRUCTIONS = (
    "You are the tutor of an online course. Answer from the course's passages only, and cite them. "
    "If they don't cover the question, say so. Write in the student's language."
)

Search = Callable[[str], list[Document]]


def side_by_side(course: Course, provider: FairProvider) -> dict[str, Stack]:
    search = partial(_vector_store(course).similarity_search, k=TOP)
    agent = Agent(search, provider.url)
    return {
        PANDU: partial(PanduChat, course),
        PLAIN: partial(PlainRag, search, provider.url),
        AGENT: partial(AgentThread, agent),
    }


def reranked_agent(course: Course, provider: FairProvider) -> Stack:
    def search(query: str) -> list[Document]:
        found = _vector_store(course).similarity_search(query, CANDIDATES)
        scores = _cross_encoder().predict([(query, each.page_content) for each in found])
        return [found[n] for n in sorted(range(len(found)), key=lambda n: -scores[n])][:TOP]

    return partial(AgentThread, Agent(search, provider.url))


@cache
def embeddings() -> HuggingFaceEmbeddings:
    return HuggingFaceEmbeddings(model_name=settings.PANDU_EMBEDDING_MODEL)


@cache
def _cross_encoder() -> CrossEncoder:
    return CrossEncoder(settings.PANDU_RERANKER_MODEL)


@cache
def _vector_store(course: Course) -> PGVectorStore:
    """The same passages as Pandu's, in a table of the same database."""
    url = re.sub(r"^\w+", "postgresql+asyncpg", os.environ["DATABASE_URL"])
    engine = PGEngine.from_connection_string(url)
    table = f"peer_{course.pk}"
    engine.init_vectorstore_table(table, len(embeddings().embed_query("")))
    store = PGVectorStore.create_sync(engine, embeddings(), table)
    passages = Passage.objects.filter(course=course)
    store.add_documents(list(map(_document, passages.prefetch_related("sentences"))))
    return store


@dataclass
class PlainRag(Chat):
    """Five whole passages for each message, and the whole history without its old passages."""

    search: Search
    url: str
    history: list[tuple[str, str]] = field(default_factory=list)

    def ask(self, message: str) -> None:
        found = self.search(message)
        request = ("user", f"{_shown(found)}\n\nQuestion: {message}")
        chunks = _model(self.url).stream([("system", INSTRUCTIONS), *self.history, request])
        self.history += [("user", message), ("assistant", "".join(each.text for each in chunks))]


class Agent:
    """Built once, like a server's. Each conversation is a thread of it."""

    def __init__(self, search: Search, url: str) -> None:
        @tool(SEARCH_TOOL)
        def search_course(query: str) -> str:
            """Search the course for passages that help to answer a question."""
            return _shown(search(query))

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

    def ask(self, message: str) -> None:
        request = {"messages": [("user", message)]}
        thread = {"configurable": {"thread_id": self.id}}
        list(self.agent.graph.stream(request, thread, stream_mode="messages"))


@cache
def _model(url: str, name: str = PEER_MODEL) -> ChatOpenAI:
    return ChatOpenAI(model=name, base_url=url, api_key="none", stream_usage=True, streaming=True)


def _document(passage: Passage) -> Document:
    """A lesson of one passage has only its file's name for a heading, which would be noise."""
    text = " ".join(e.text for e in sorted(passage.sentences.all(), key=lambda e: e.position))
    heading = f"{' > '.join(passage.headings)}\n" if len(passage.headings) > 1 else ""
    return Document(heading + text)


def _shown(found: Sequence[Document]) -> str:
    return "\n\n".join(f"[{n}] {each.page_content}" for n, each in enumerate(found, 1))
