"""Read a class list, as a spreadsheet or a course system exports it."""

import re
import unicodedata
import warnings
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError, quote
from ..trees.reading.tables import FilePath, Row, find_delimiter, read_text, split_rows

MAX_ROWS = 10_000
_MAX_TITLE_ROWS = 20

# Headings, as _key writes them.
_FULL = (
    "(student|full|display|sortable|studentfull)?names?|students?|nameofstudent"
    "|last(name)?first(name)?|nom|nombre|nome|naam|nom(et)?prenom|nomcomplet"
    "|(nomdel)?(eleve|etudiante?)|teilnehmer(in)?|schuler(in)?|vollstandigername"
)
_FIRST = "(student)?((first|given|fore|preferred)names?|first)|vorname|prenom|voornaam"
_LAST = (
    "(student)?((last|family|sur)names?|last)|(nach|familien)name|nomdefamille|nomdusage"
    "|apellidos?|cognome|achternaam"
)
_IDS = (  # best first: the school's own id is the same in every system
    "sis(user)?id|student(id|number|no)|id(number|nummer|no)|matr(ikel)?(nummer|nr)"
    "|roll(number|no)|(n|no|numero)(d?etudiant|didentification)|studentnummer",
    "(user)?id",
    "username|(sis)?login(id)?|netid",
    "(student)?email(address|adresse)?|(adressede)?courriel",
)
# The rows that Canvas and Google Classroom put between the header and the students.
_GRADEBOOK_ROWS = ("", "points possible", "points", "date", "class average")
_TITLE = re.compile(r"[\d:#]|\b(class|course|export|list|roster|section|students?)\b", re.I)
_NO_ID = re.compile(r"#?n/?a|none|null|-*|\?+", re.I)
_LAST_FIRST = re.compile(r"([^\d,=+@$<]+), ?+(?!(?:[JS]r|I+|IV|Ph\.?D)\.?$)([^\d,=+@$<]+)")


@dataclass(frozen=True)
class Student:
    name: str
    id: str | None


@dataclass(frozen=True)
class _Columns:
    names: list[int]  # joined in this order
    ids: list[int]  # the first that is filled in counts
    width: int

    def name(self, row: Row) -> str:
        parts = list(filter(None, map(row.cell, self.names)))
        # Beside a first or last name, a column headed "Name" may hold the whole of it.
        if len(parts) == 2 and parts[1].startswith(f"{parts[0]} "):
            return parts[1]
        if len(parts) == 2 and parts[0].endswith(f" {parts[1]}"):
            return parts[0]
        return " ".join(parts)

    def id(self, row: Row) -> str | None:
        return next((cell for cell in map(row.cell, self.ids) if not _NO_ID.fullmatch(cell)), None)


def read_roster(path: FilePath) -> list[Student]:
    """The students in a .csv, .tsv or .txt file, in its order. "Last, First" is turned round."""
    # Blackboard's ".xls" download is tab-separated text.
    text = unicodedata.normalize("NFC", read_text(path, (".csv", ".tsv", ".txt", ".xls", "")))
    rows = list(islice(split_rows(text, _delimiter(text)), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has more than {MAX_ROWS:,} rows, which is the limit. Split it.")
    found = _find_header(rows)
    columns, rows = found or (_guess_columns(rows), rows)
    while rows and columns.name(rows[0]).lower() in _GRADEBOOK_ROWS and not columns.id(rows[0]):
        del rows[0]
    rows = _without_captions(rows, columns, has_header=bool(found))
    if not rows:
        raise InputError(f"There are no students in {path}. Give each a row, with their name.")
    return [_student(row, columns) for row in rows]


def _without_captions(rows: list[Row], columns: _Columns, has_header: bool) -> list[Row]:
    """Leave out "CS 101" above a plain list, and "Total: 30" below any, and say so."""
    captions = [row for row in rows[-1:] if re.match(r"(?i)total\b.*\d", " ".join(row.cells))]
    numbered = [row for row in rows if re.search(r"\d", columns.name(row)) and row not in captions]
    if not has_header and len(rows) > 2 and numbered == rows[:1]:
        captions += [row for row in numbered if re.search(r"\w \w", columns.name(row))]
    for row in captions:
        text = quote(" ".join(filter(None, row.cells)))
        warnings.warn(f"Line {row.line}, {text}, is not a name, and gets no sheet.", stacklevel=3)
    return [row for row in rows if row not in captions]


def _delimiter(text: str) -> str:
    """In a typed list of names, the comma in "Last, First" doesn't start a column."""
    delimiter = find_delimiter(text)
    lines = text.strip().split("\n", MAX_ROWS)
    with_commas = [line for line in lines if "," in line]
    is_list = all(re.fullmatch(r'[^,"]+, [^,"\d@]+', line) for line in with_commas)
    is_header = any(_columns(Row(1, line.split(","))) for line in with_commas[:1] if is_list)
    return "\t" if delimiter == "," and len(lines) > 1 and is_list and not is_header else delimiter


def _key(heading: str) -> str:
    """Only the letters, without case or accents: "Prénom " is "prenom"."""
    letters = unicodedata.normalize("NFKD", heading.replace("#", "number")).casefold()
    return "".join(filter(str.isalnum, letters))


def _find_header(rows: list[Row]) -> tuple[_Columns, list[Row]] | None:
    """The columns that the header names, and the rows below it."""
    headers = [
        (index, columns)
        for index, row in enumerate(rows[: _MAX_TITLE_ROWS + 1])
        if (columns := _columns(row))
    ]
    if not headers:
        is_ids = (
            rows
            and len(rows[0].cells) == 1
            and re.fullmatch("|".join(_IDS), _key(rows[0].cells[0]))
        )
        return (_Columns([0], [], 1), rows[1:]) if is_ids else None  # The ids serve as names.
    # A title such as "Students" looks like a header too, but names fewer columns.
    index, columns = max(headers, key=lambda header: len(header[1].names + header[1].ids))
    header = rows[index]
    is_set_apart = index == 1 and rows[0].line < header.line - 1
    for above, row in enumerate([] if is_set_apart else rows[:index]):
        name = columns.name(row)
        is_full = sum(map(bool, row.cells)) >= min(2, sum(map(bool, header.cells)))
        if name and (is_full or above > headers[0][0]) and not _TITLE.search(name):
            raise InputError(
                f"{quote(name)}, on line {row.line}, is above the header on line {header.line}, so "
                "it could be a title or a student. Delete it, or move it below the header."
            )
    # Two exports pasted together repeat the header.
    return columns, [row for row in rows[index + 1 :] if row.cells != header.cells]


def _columns(header: Row) -> _Columns | None:
    keys = [_key(cell) for cell in header.cells]

    def find(pattern: str) -> list[int]:
        return [column for column, key in enumerate(keys) if key and re.fullmatch(pattern, key)]

    full, first, last = find(_FULL), find(_FIRST), find(_LAST)
    ids = [column for pattern in _IDS for column in find(pattern)]
    # Beside "Vorname", a plain "Name" is the other half. So is "Nombre" beside "Apellidos".
    plain = find("name|nom|nombre|nome|naam")
    parts = [first or plain, last or plain] if first or last else [full]
    parts = [part for part in parts if part] if all(parts) or not full else [full]
    if any(len({keys[column] for column in part}) < len(part) for part in parts):
        raise InputError(
            f"The header on line {header.line} has the same name column twice, so a row could "
            "hold two students. Give each student a row, and delete the other column."
        )
    names = [
        min(part, key=lambda c: ("name" not in keys[c], "preferred" in keys[c]))
        for part in parts
        if part
    ]
    return _Columns(names, ids, len(keys)) if names else None


def _guess_columns(rows: list[Row]) -> _Columns:
    """With no header: a list of names, or a column of names beside a column of ids."""
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    ids = [c for c in used if all(re.search(r"[\d@]", row.cell(c)) for row in rows)]
    if len(used) < 2:  # Nothing tells a title from a name here, so every line is a student.
        return _Columns(used, [], max(used, default=0) + 1)
    if len(used) == 2 and len(ids) == 1:
        return _Columns([c for c in used if c not in ids], ids, used[-1] + 1)
    raise InputError(
        "Can't tell which column holds the names. Put a header above the students: "
        '"name", or "first name" and "last name", and "id" if there is one.'
    )


def _student(row: Row, columns: _Columns) -> Student:
    name, id_ = columns.name(row), columns.id(row)
    if any(row.cells[columns.width :]):
        raise InputError(
            f"Line {row.line} has more cells than the header. If a name has a comma, "
            "put it in quotes. Otherwise give every column a heading."
        )
    if not name:
        raise InputError(f"Line {row.line} has no name. Fill it in, or delete the row.")
    if "\n" in name:
        raise InputError(
            f"The name on line {row.line} runs over several lines, so it could be several "
            "students. Check its quotes, and keep each name on one line."
        )
    if id_ and re.fullmatch(r"\d[.,]\d+E\+\d+", id_):
        raise InputError(
            f"The id on line {row.line} is {id_}: a spreadsheet has rounded it. "
            "Export the roster again, or format the column as text."
        )
    if len(columns.names) == 1 and (turned := _LAST_FIRST.fullmatch(name)):
        name = f"{turned[2]} {turned[1]}"
    # ="007" and '007 are how exports keep leading zeros from a spreadsheet.
    return Student(" ".join(name.split()), id_ and re.sub(r"""^="(.+)"$|^'""", r"\1", id_))
