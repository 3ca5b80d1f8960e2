"""The section of a page that suits most answers."""

import re

from reports.answer import Answer, Finding
from reports.html.contents import Section

SENTENCES_SHOWN = 2


def section_of(answer: Answer, topic: str) -> Section:
    """Its finding is its first sentence, and comes after those that have a measured size."""
    first_line, *later = answer.verdict.splitlines()
    sentences = re.split(r"(?<=\.) ", first_line)
    return Section(
        topic=topic,
        question=answer.title,
        answer=[" ".join(sentences[:SENTENCES_SHOWN])],
        charts=answer.charts,
        findings=[Finding(sentences[0].removesuffix("."), weight=-1)],
        more=[" ".join(sentences[SENTENCES_SHOWN:]), *later, *answer.preface, *answer.afterword],
        sheets=answer.sheets,
    )
