"""Moodle XML and QTI, written on the spot."""

from html import escape


def moodle_question(kind, inner, text="Soal?", name=""):
    head = f"<name><text>{name}</text></name>"
    head += f'<questiontext format="html"><text>{escape(text)}</text></questiontext>'
    return f'<question type="{kind}">{head}{inner}</question>'


def moodle_answer(fraction, text, more=""):
    return f'<answer fraction="{fraction}"><text>{escape(text)}</text>{more}</answer>'


def moodle_xml(*questions):
    return '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{}\n</quiz>'.format(
        "\n".join(questions)
    )


def material(text, kind="plain"):
    return f'<material><mattext texttype="text/{kind}">{escape(text)}</mattext></material>'


def choices(*texts, name="r", size="Single", prompt=""):
    """Each choice's ident is its text."""
    labels = "".join(f'<response_label ident="{e}">{material(e)}</response_label>' for e in texts)
    inner = (prompt and material(prompt)) + f"<render_choice>{labels}</render_choice>"
    return f'<response_lid ident="{name}" rcardinality="{size}">{inner}</response_lid>'


BOX = '<response_str ident="r"><render_fib><response_label ident="a"/></render_fib></response_str>'


def equal(value, name="r", test="varequal"):
    return f'<{test} respident="{name}">{value}</{test}>'


def rule(test, score=100, action="Set", feedback=""):
    change = "" if score is None else f'<setvar action="{action}" varname="SCORE">{score}</setvar>'
    shown = feedback and f'<displayfeedback linkrefid="{feedback}"/>'
    return f"<respcondition><conditionvar>{test}</conditionvar>{change}{shown}</respcondition>"


def item(response, rules, text="Soal?", ident="i", feedback=(), **stated):
    fields = "".join(
        f"<qtimetadatafield><fieldlabel>{name}</fieldlabel><fieldentry>{value}</fieldentry>"
        "</qtimetadatafield>"
        for name, value in stated.items()
    )
    said = "".join(f'<itemfeedback ident="{e}">{material(e)}</itemfeedback>' for e in feedback)
    return (
        f'<item ident="{ident}" title="Question"><itemmetadata><qtimetadata>{fields}</qtimetadata>'
        f"</itemmetadata><presentation>{material(text, 'html')}{response}</presentation>"
        f"<resprocessing>{rules}</resprocessing>{said}</item>"
    )


def simple_item(text, **stated):
    return item(choices("ya", "tidak"), rule(equal("ya")), text, ident=text, **stated)


def qti(*items, title="Kuis iklan"):
    return (
        '<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="q" title="{title}"><section>{"".join(items)}</section></assessment>'
        "</questestinterop>"
    )
