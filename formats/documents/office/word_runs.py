"""Rewrite the runs of a Word document that mammoth would misread or pass over."""

import re
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import qn

from formats.documents.office.equations import MATH, equation_html
from formats.documents.office.word_lists import val_at
from formats.documents.symbols import spell_symbols

OFF = ("", "0", "false", "off")
# In half points. Text that is moved less is only being aligned.
LEAST_SHIFT = 4

_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
# An equation rides through mammoth as its number, between two private characters.
_EQUATION = re.compile("\ue002([0-9]{1,6})\ue003")


class Styles:
    def __init__(self, document: Any) -> None:
        styles = document.styles.element.findall(qn("w:style"))
        self._styles = {style.get(qn("w:styleId")): style for style in styles}

    def chain(self, element: Any, path: str = "pPr/pStyle") -> list[Any]:
        """A paragraph or a run, then each style that it inherits from."""
        chain, name = [element], val_at(element, path)
        while name in self._styles and len(chain) < 12:
            chain.append(self._styles[name])
            name = val_at(chain[-1], "basedOn")
        return chain


def inherited(chain: list[Any], path: str) -> str:
    return next(filter(None, (val_at(node, path) for node in chain)), "")


def new_run(text: str) -> Any:
    run: Any = OxmlElement("w:r")
    run.text = text
    return run


def font_of(run: Any) -> str:
    fonts = run.find(f"{qn('w:rPr')}/{qn('w:rFonts')}")
    return "" if fonts is None else str(fonts.get(qn("w:ascii"), ""))


def _spell_symbols(run: Any) -> None:
    for node in run.findall("*"):
        if node.tag == qn("w:t"):
            node.text = spell_symbols(node.text or "", font_of(run))
        elif node.tag == qn("w:sym") and (code := node.get(qn("w:char"))):
            text = OxmlElement("w:t")
            text.text = spell_symbols(chr(int(code, 16)), node.get(qn("w:font"), ""))
            run.replace(node, text)


class Runs:
    """Mends the runs of the text and of its notes, in place."""

    def __init__(self, document: Any, styles: Styles) -> None:
        self._styles = styles
        self._equations: list[str] = []
        self.has_hidden = False
        self.notes: list[Any] = []
        self._mend(document.element.body)
        for link in document.part.rels.values():
            if link.reltype in _NOTES and not link.is_external:
                self._mend(notes := parse_xml(link.target_part.blob))
                self.notes.append(notes)
                link.target_part._blob = serialize_part_xml(notes)

    def with_equations(self, html: str) -> str:
        known = dict(enumerate(self._equations))
        return _EQUATION.sub(lambda found: known.get(int(found[1]), ""), html)

    def _mend(self, root: Any) -> None:
        deleted = (node.text or "" for node in root.iter(qn("w:delText")))
        has_comments = root.find(f".//{qn('w:commentReference')}") is not None
        self.has_hidden |= has_comments or any(map(str.strip, deleted))
        for paragraph in list(root.iter(qn("w:p"))):
            above = self._styles.chain(paragraph)[1:]
            for run in list(paragraph.iter(qn("w:r"))):
                if next(run.iterancestors(qn("w:p"))) is paragraph:
                    self._mend_run(run, [*self._styles.chain(run, "rPr/rStyle"), *above])
        for equation in list(root.iter(f"{MATH}oMath")):
            self._equations.append(equation_html(equation))
            line = next(equation.iterancestors(f"{MATH}oMathPara"), equation)
            line.addprevious(new_run(f"\ue002{len(self._equations) - 1}\ue003"))

    def _mend_run(self, run: Any, chain: list[Any]) -> None:
        """Set on the run itself what its styles say, since mammoth looks no further."""
        _spell_symbols(run)
        if all(node.find(qn("w:rPr")) is None for node in chain):
            return
        if inherited(chain, "rPr/vanish") not in OFF:
            self.has_hidden |= bool(run.text.strip())
            run.getparent().remove(run)
            return
        if any(inherited(chain, f"rPr/{line}") not in OFF for line in ("strike", "dstrike")):
            run.get_or_add_rPr()._set_bool_val("strike", True)
        height, shift = inherited(chain, "rPr/vertAlign"), inherited(chain, "rPr/position")
        is_short = 0 < len(run.text) < 4
        if is_short and re.fullmatch(r"-?[0-9]+", shift) and abs(int(shift)) >= LEAST_SHIFT:
            height = "superscript" if int(shift) > 0 else "subscript"
        if height in ("superscript", "subscript"):
            setattr(run.get_or_add_rPr(), height, True)
