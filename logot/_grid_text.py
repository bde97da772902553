"""The ways in which a text can be cut into rows of tokens, the most literal first."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import groupby

from logot._patterns import NUMBER_WORDS

Table = list[list[str]]
Known = Callable[[str], bool]

BLANKS = frozenset(["", "null", "none", "nan", "__", *".-_*?·•◦□▢–—−"])
_WORDY = re.compile(r"[^\W\d_]|^[#%/]")
_BARS = re.compile("[|│┃║┆┊¦]+")
_RULED = re.compile(r"[\s|¦+:*.'\u2500-\u257f=-]+")
_ROW_LABEL = re.compile(r"^ *(?:(?:row|r|line) *[0-9]+ *[:.)=]|row *[0-9]+ |[0-9]+ *[:)] )", re.I)
_DATE = re.compile(r"20[0-9]{2}-[01][0-9]-[0-3][0-9]|[0-3]?[0-9]/[0-3]?[0-9]/20[0-9]{2}")
_SIZE = re.compile(r"(?:size\W*)?([0-9]+) *(?:[x×]|by) *([0-9]+)", re.I)


def clean_lines(text: str, known: Known) -> list[str]:
    """The text's lines without code fences, row labels or the brackets of a nested list."""
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\u200b", "")
    if nested := re.search(r"\[\s*\[.*\]", text, re.S) if text.count("[") < 1000 else None:
        rows = re.findall(r"\[([^\[\]]*)\]", nested[0])
        lines = [re.sub(r"[\s,]+", " ", re.sub("\"\"|''", ".", row)) for row in rows]
        rest = text[: nested.start()], text[nested.end() :]
        text = "\n".join([rest[0], re.sub("[\"']", "", "\n".join(lines)), rest[1].strip(");\n ")])
    lines = [_ROW_LABEL.sub("", line).strip(" ") for line in text.splitlines()]
    lines = [re.sub(r'^\[(.*)\],?$|^"([^"]*)"$', r"\1\2", line) for line in lines]
    lines = [re.sub(r"^[A-Za-z]+ ?[:=] ?(?=\S{16,}$)", "", line) for line in lines]
    lines = [line for line in lines if line and not line.startswith(("```", "sep="))]
    if len(lines) == 1 and not known("1/1"):
        lines = [line for line in lines[0].split("/") if line.strip()]
    return [f"{size[1]} {size[2]}" if (size := _SIZE.fullmatch(line)) else line for line in lines]


def without_rules(lines: list[str]) -> tuple[list[str], tuple[int, ...]]:
    """The lines that aren't drawn borders, and how many of them stand between two borders."""
    # Where a dash is an empty cell, `---|---` is a row, unless its shape differs from the others.
    shapes = {_shape(line) for line in lines if "-" in line and re.search(r"\w", line)}
    spaced = "|^[- ]+$" if not shapes and _BARS.search("".join(lines)) else ""
    kept: list[str] = []
    runs = [0]
    for line in lines:
        drawn = _RULED.fullmatch(line) and re.search("--|==|[+─━═┄┈]" + spaced, line)
        if drawn and _shape(line) not in shapes:
            runs.append(0)
        else:
            kept.append(line)
            runs[-1] += 1
    return kept, tuple(filter(None, runs))


def _shape(line: str) -> str:
    return re.sub(r"[\w.-]", "x", line)


def bar_groups(line: str) -> tuple[int, ...]:
    """How many words, or else characters, stand between the bars of a line."""
    groups = [group.split() for group in _BARS.split(line) if group.strip()]
    return tuple(len(words) if len(words) > 1 else len(words[0]) for words in groups)


def tables(lines: list[str], known: Known) -> Iterator[Table]:
    """Each way to cut the lines, one row for each line."""
    middle = lines[len(lines) // 2]
    for separator in "\t;,":
        # In a ragged layout, the middle line may have one cell only.
        used = separator in middle.strip(" ") or 3 * sum(separator in x for x in lines) > len(lines)
        if used and not (separator == "," and known("1,1")):
            rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
            yield [[cell.strip() for cell in row] for row in rows]
    if known("1,1") and '"' in "".join(lines):
        yield [next(csv.reader([line]), []) for line in lines]
    if len(_BARS.findall(middle)) > 1:
        inner = (re.sub(f"^{_BARS.pattern}|{_BARS.pattern}$", "", line) for line in lines)
        cells = [[cell.strip() for cell in _BARS.split(line)] for line in inner]
        if all(" " not in cell for cell in cells[len(lines) // 2]):
            yield cells
    yield [_BARS.sub(" ", line).split() for line in lines]


def characters(rows: Table) -> Table | None:
    """The rows with one cell for each character, if they are grouped alike, as `530 070 000` is."""
    shapes = {tuple(map(len, row)) for row in rows}
    alike = len(shapes) == 1 or all(len(row) == 1 for row in rows)
    if not alike or any("" in row for row in rows) or max(map(max, shapes)) == 1:
        return None
    return [list("".join(row)) for row in rows]


def is_title(row: list[str], width: int, known: Known) -> bool:
    """Whether a line above or below the grid is prose. A row with a slip in it is not."""
    cells = [cell for cell in row if cell]
    text = " ".join(cells)
    if _DATE.fullmatch(text) or (_are_labels(cells) and not known(cells[-1])):
        return True
    if cells and known(cells[0]) and not _WORDY.search(text):
        return False
    if width <= 1 and len(cells) == 1 and sum(map(str.isalpha, text)) * 2 <= len(text):
        return False
    sound = sum(
        (known(cell) and not cell.isalpha()) or cell.lower() in NUMBER_WORDS for cell in cells
    )
    words = [w for w in re.findall(r"[^\W\d_]{2,}|^#|^%|^//", text) if not known(w)]
    wordy = any(not all(map(known, word)) for word in words)
    if not wordy:
        # Numbers alone may be the size, though no cell of this kind holds one.
        sized = len(cells) > 1 and all(map(str.isdigit, cells))
        tokens = [*cells, *text.replace(" ", "")]
        return width > 1 and len(cells) not in (0, width) and not (sized or any(map(known, tokens)))
    return not (sound >= max(width, 4) or (len(row) == width and sound * 2 >= len(cells)))


def without_labels(table: Table) -> Table:
    """The table without row and column labels, if it has both. Their line is left with no cell."""
    for i, row in enumerate(table[: min(5, len(table) - 2)]):
        width = len(table[i + 1]) - 1
        body = list(next(groupby(table[i + 1 :], len))[1])
        # A number in the corner is a cell: many grids begin 1 2 3 both across and down.
        corner = "".join(row[:-width])
        labelled = _are_labels(row[-width:]) and _are_labels([row[0] for row in body if row])
        if labelled and len(row) - width in (0, 1) and (len(corner) > 2 or not corner):
            return [*table[:i], [], *(row[1:] for row in body), *table[i + 1 + len(body) :]]
    return table


def trimmings(rows: Table, known: Known, sized: bool) -> Iterator[Table]:
    """The rows as they are and, if the size will tell, without a spreadsheet's padding."""
    filled = [row for row in rows if any(row)]
    if filled and (not known("") or any(cell in BLANKS - {""} for row in rows for cell in row)):
        # Empty cells have a mark of their own, so rows and columns with nothing are padding.
        rows = _without_margins(filled)
    yield rows
    if sized and filled:
        if _are_labels(rows[0]):
            yield rows[1:]
        if not any(row[-1] for row in rows):
            yield [row[:-1] for row in rows]
        yield from (filled, _without_margins(filled))


def _without_margins(rows: Table) -> Table:
    used = [i for row in rows for i, cell in enumerate(row) if cell]
    return [row[min(used) : max(used) + 1] for row in rows]


def _are_labels(cells: list[str]) -> bool:
    """0 1 2, 1 2 3 or A B C; or such numbers after a word, as in c1 c2 c3."""
    count = len(cells)
    if count < 2 or cells[0][-1:] not in "01aA" or cells[1][-1:] not in "12bB":
        return False
    runs = (range(count), range(1, count + 1), (chr(ord("a") + i) for i in range(count)))
    ends = [re.sub("^[a-z_ ]+(?=[0-9])", "", cell.lower()) for cell in cells]
    return ends in [list(map(str, run)) for run in runs]
