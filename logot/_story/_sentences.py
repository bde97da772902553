"""Numbering a story's sentences. An item of a list stays whole, with the label that it was given.

Cutting too little only makes a piece coarser, so a doubtful stop is not cut at.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from returns.result import Failure, Result, Success

from logot._fault import Fault

Sentences: TypeAlias = Mapping[int, str]

LONGEST_TEXT = 12_000
MOST_SENTENCES = 150
_WRAPPED = 60
_BULLET = re.compile(r"[-*•·▪–>#]+\s+")
_NUMBER = re.compile(r"(?:(?:clue|hint) *#?\d{1,3}\b|[(\[#]?\d{1,3}[.)\]](?!\d))", re.I)
_LETTER = re.compile(r"[(\[]?([A-Za-z])(?:[)\]]|(?<=[A-Ha-h])[.:](?=\s))")
_INLINE_NUMBER = re.compile(r"(?<=[.!?:]) +(?=\(?\d{1,2}[.)] +[^\W\d])")
_FIRST_OPTION = re.compile(r"(?:^|(?<=[.?:]) +)(?=\(?[Aa]\) |A\. )", re.M)
_LATER_OPTION = re.compile(r" +(?=\(?[B-Hb-h]\) )|(?<=\.) +(?=[B-H]\. )")
_STOP = re.compile(r"(?<!\w)(\w*)[.!?][\"”’')]* +(?=[^a-z])|[。！？]")
_SHORT = re.compile(r"Mrs?|Ms|Dr|Prof|St|Mt|No|Jr|Sr|Capt|vs|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec")


def numbered(text: str) -> Result[Sentences, Fault]:
    if len(text) > LONGEST_TEXT:
        message = (
            f"A word problem may have {LONGEST_TEXT:,} characters, and this has {len(text):,}."
        )
        return Failure(Fault("input", message))
    text = "\n".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").splitlines())
    if not re.search(r"[^\W\d_]{2}", text):
        return Failure(Fault("input", "There is no word problem in the text."))
    found = [part for block in _blocks(text) for part in _cut(block, text)]
    if len(found) > MOST_SENTENCES:
        message = f"A word problem may have {MOST_SENTENCES} sentences, and this has {len(found)}."
        return Failure(Fault("input", message))
    return Success(dict(enumerate(found, 1)))


def is_listed(sentence: str) -> bool:
    """Whether the writer gave it a number or a letter, as a clue or an option has."""
    return bool(_NUMBER.match(sentence) or _LETTER.match(sentence))


def letter_of(sentence: str) -> str | None:
    found = _LETTER.match(sentence)
    return found[1].upper() if found else None


def without_label(sentence: str) -> str:
    found = _NUMBER.match(sentence) or re.match(r"[(\[]?[A-Za-z][.)\]] ", sentence)
    return sentence[found.end() :] if found else sentence


def _blocks(text: str) -> list[str]:
    """Paragraphs and list items, with wrapped lines joined."""
    text = _INLINE_NUMBER.sub("\n", text)
    if first := _FIRST_OPTION.search(text):
        text = f"{text[: first.start()]}\n{_LATER_OPTION.sub(chr(10), text[first.end() :])}"
    blocks: list[str] = []
    last = ""
    for raw in text.split("\n"):
        line = " ".join(raw.split())
        bullet = _BULLET.match(line)
        line = line[bullet.end() :] if bullet else line
        if not re.search(r"[^\W_]", line):
            line = ""
        elif last and not bullet and _continues(last, line):
            blocks[-1] += f" {line}"
        else:
            blocks.append(line)
        last = line
    return blocks


def _continues(last: str, line: str) -> bool:
    if is_listed(line) or re.match(r"[^.,:]{1,40}:( |$)", line) or last.endswith("|"):
        return False
    if re.search(r"[.!?:;][\"”’')]*$", last):
        return False
    return line[0].islower() or last.endswith(",") or len(last) >= _WRAPPED


def _cut(block: str, text: str) -> Iterator[str]:
    start = 0
    for stop in _STOP.finditer(block):
        before, word, rest = block[start : stop.end()], stop[1] or "", block[stop.end() :]
        in_quotes = before.count('"') % 2 or before.count("“") > before.count("”")
        # A letter that never stands without its period is an initial, not a name.
        initial = len(word) == 1 and word.isupper() and not re.search(rf"\b{word}\b(?!\.)", text)
        if in_quotes or initial or _SHORT.fullmatch(word) or not without_label(before).strip():
            continue
        if rest and (not is_listed(block) or re.fullmatch(r"[^.]*\?", rest)):
            yield before.strip()
            start = stop.end()
    yield block[start:]
