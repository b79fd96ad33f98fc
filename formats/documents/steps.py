"""Keep numbered steps in one list, with what stands between two of them inside the first."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from content.markup.parser import LESSON

# With more between them, the numbers are those of sections.
LONGEST_BETWEEN = 1500

_STEP = re.compile(r"([0-9]{1,9})\. ")


@dataclass
class _Block:
    kind: str
    start: int
    end: int
    # The line of a list's last item.
    last_item: int = 0


def join_steps(body: str) -> str:
    """Indent what interrupts a numbered list, and the bullets that its last step introduces."""
    if not re.search(f"(?m)^{_STEP.pattern}", body):
        return body
    lines, blocks = body.split("\n"), _top_blocks(body)
    for index, block in enumerate(blocks):
        if block.kind == "ordered_list_open" and (step := _STEP.match(lines[block.last_item])):
            end = _step_end(block, blocks[index + 1 : index + 20], lines, int(step[1]) + 1)
            for number in range(block.end, end):
                lines[number] = lines[number] and " " * step.end() + lines[number]
    return "\n".join(lines)


def _step_end(steps: _Block, later: list[_Block], lines: list[str], following: int) -> int:
    for block in later:
        is_far = sum(map(len, lines[steps.end : block.start])) > LONGEST_BETWEEN
        if is_far or block.kind in ("heading_open", "hr"):
            break
        if block.kind == "ordered_list_open":
            if lines[block.start].startswith(f"{following}. "):
                return block.start
            break
    is_lead_in = "".join(lines[steps.last_item : steps.end]).endswith(":")
    return later[0].end if later and is_lead_in and later[0].kind == "bullet_list_open" else 0


def _top_blocks(body: str) -> list[_Block]:
    tokens: list[Token] = []
    LESSON.block.parse(body, LESSON, {}, tokens)
    blocks: list[_Block] = []
    for token in tokens:
        if token.map and token.level == 0:
            blocks.append(_Block(token.type, *token.map))
        elif token.map and token.level == 1 and token.type == "list_item_open":
            blocks[-1].last_item = token.map[0]
    return blocks
