"""Cutting prose into labelled sections and sentences. Raises `ValueError` with the cause."""

import re
import unicodedata

from attrs import frozen

from logot._kind import ProseReader, Section
from logot._text import one_line, quoted

_LONGEST_SENTENCE = 1000
_MOST_SENTENCES = 5000
_BULLET = re.compile(r"^[ \t]*(?:[-*•·▪–>]+ |\(?[0-9]+[.)] )|\bstep [0-9]+ *[:.]", re.M | re.I)
_END = re.compile(r"(?<=[.!?;])(?:\s+|(?=[^\W\d]))|\n\s*\n")
# A line break ends a sentence if it looks like its start, and no small word is left hanging.
_HANGING = "".join(rf"(?<!\b{word})" for word in ("of", "to", "on", "the", "from", "and", "is"))
_BREAK = re.compile(rf"(?i:{_HANGING})\n *(?=[A-Z][a-z]+ [a-z])")
_NOTHING = re.compile(r"\W*(none|nothing|empty|no \w+)?\W*", re.I)


@frozen
class Sentence:
    section: Section
    text: str


def cut(text: str, reader: ProseReader) -> tuple[tuple[Sentence, ...], str]:
    """The sentences of each section, and any title above the first."""
    text = "\n".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").splitlines())
    if not text.strip():
        raise ValueError("There is no puzzle in the text.")
    by_label = {_key(label): section for section in reader.sections for label in section.labels}
    title, *rest = _labels(reader).split(text)
    bodies: dict[Section, str] = {}
    for section in reader.sections:
        if not section.labels:
            bodies[section], title = title, ""
    for label, body in zip(rest[::2], rest[1::2], strict=True):
        if found := by_label.get(_key(label)):
            if found in bodies:
                raise ValueError(f"The section {quoted(label)} is given twice. Is the kind right?")
            bodies[found] = body
    sentences = []
    for section in reader.sections:
        name = quoted(f"{section.labels[0]}:") if section.labels else "opening"
        if section not in bodies:
            wanted = ", ".join(s.labels[0] for s in reader.sections if s.labels)
            raise ValueError(f"The text has no {name} section. This kind needs: {wanted}.")
        if not _NOTHING.fullmatch(bodies[section]):
            sentences += [Sentence(section, sentence) for sentence in sentences_of(bodies[section])]
        elif not section.numbered:
            raise ValueError(f"The {name} section is empty.")
    return tuple(sentences), one_line(title) if re.search(r"\w", title) else ""


def sentences_of(body: str) -> list[str]:
    parts = [line for part in _END.split(_BULLET.sub("\n\n", body)) for line in _BREAK.split(part)]
    sentences = [part.strip(" \t\n*•") for part in parts if re.search(r"[^\W\d]", part)]
    if len(sentences) > _MOST_SENTENCES:
        raise ValueError(f"A section may hold at most {_MOST_SENTENCES:,} sentences.")
    for sentence in sentences:
        if max(map(len, sentence.split("\n"))) > _LONGEST_SENTENCE:
            raise ValueError(f"{quoted(sentence)} is longer than {_LONGEST_SENTENCE:,} characters.")
    return sentences


def _key(label: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", label.lower()))


def _labels(reader: ProseReader) -> re.Pattern[str]:
    """A label has a colon, a line to itself, or punctuation of its own."""
    labels = [label for section in reader.sections for label in section.labels]
    forms = []
    for label in sorted([*labels, *reader.ignore], key=len, reverse=True):
        words = r"[\s_-]+".join(map(re.escape, label.split()))
        own_line = rf"^[#*• \t]{{0,9}}{words}[* \t]{{0,9}}$"
        forms.append(rf"\b{words}[* \t]{{0,9}}:|{own_line}" if label[-1:].isalnum() else words)
    return re.compile(f"({'|'.join(forms) or '(?!)'})", re.I | re.M)
