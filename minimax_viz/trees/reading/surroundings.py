"""What stands around a tree in pasted text: markup, titles and a label.

It is skipped, unless skipping it would lose something that it says about the tree.
"""

import math
import re

from .tokens import Token, fail, is_value, word

_WRAPPERS = re.compile(
    r"""(")(?=\[)[^"]*\](")                                       # a cell of a CSV file
      | \s*(\((?:define|def|defvar|defparameter|set[qf])\s+\S+\s).*(\))  # a Lisp definition
      | \s*(\{\s*["'](?:leaves|values|scores)["']\s*:)\s*\[[^\[{]*(\})   # JSON for a flat list
    """,
    re.VERBOSE | re.DOTALL,
)
_LATEX = re.compile(r"\$|\\(?=[{}])|\\(?:left|right)\b|&|\\\\")
_MIN_FIRST = re.compile(
    r"\bmin(?: player)? (?:(?:moves|goes|plays) first|starts|to (?:move|play))\b|\A\s*min *$",
    re.IGNORECASE | re.MULTILINE,
)


def without_markup(text: str) -> str:
    """The text with its markup blanked out, so that everything else keeps its line and column."""
    if wrapped := _WRAPPERS.fullmatch(text):
        for start, end in (span for span in wrapped.regs[1:] if span[0] >= 0):
            text = text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
    if not re.search(r"""["'“‘=→]|->|:.*:""", text):  # In a name, $ and & are only characters.
        text = _LATEX.sub(lambda m: {"&": ",", "\\\\": "; "}.get(m[0], " " * len(m[0])), text)
    return text


def first_player(text: str) -> str | None:
    """Who the text says moves first, if it does."""
    return "min" if _MIN_FIRST.search(text[:10_000]) else None


def drop_titles(tokens: list[Token], is_file: bool) -> list[Token]:
    """Skip the lines of words above the tree. Only a file's title may hold a number."""
    start, after_value, indents = 0, False, [0]
    for index, token in enumerate(tokens):
        if "\n" in token["gap"]:
            start, after_value = index, False
            indents.append(len(token["gap"].rpartition("\n")[2]))
        value = is_value(word(token))
        is_prose = token.lastgroup != "define" and word(token) not in "[{"
        if index == start:
            is_prose = token.lastgroup == "name" and not value
        if not is_prose or (value and (after_value or not is_file)):
            break
        after_value = value
    if len(indents) > 2 and indents[-3] < indents[-2] < indents[-1]:
        fail(tokens[start], "is indented like part of an outline. Write each parent as B: 3 5.")
    return tokens[start:]


def split_label(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Split off `Leaves:`, `t: list[int] =` or `int t[2][2] =`, unless it is one name of many."""
    depth, marks = 0, []
    for index, token in enumerate(tokens):
        kind = token.lastgroup
        depth += (kind == "open" or kind == "cast") - (kind == "close")
        if kind == "define" and depth == 0:
            marks.append(index)
    if not marks or not marks[0] or word(tokens[marks[0]]) in ("->", "→"):
        return [], tokens
    end = marks[0]
    if len(marks) > 1:
        between = "".join(token[0] for token in tokens[end : marks[1] + 1])
        if re.fullmatch(r" *: *[\w.]+\[[^\d\n]*\] *=", between) and len(marks) == 2:
            end = marks[1]  # a type annotation
        elif not re.fullmatch(r" *:\s*[^\s=]+ *(=|->|→)", between):  # as in Leaves: W=4 X=7
            return [], tokens
    for token in tokens[:end]:
        is_size = re.fullmatch(r"[\w\]]\[", token.string[max(0, token.start() - 2) : token.start()])
        if is_value(word(token)) and not is_size:
            fail(token, "could be a leaf or part of the label. Move it, or delete the label.")
    return tokens[:end], tokens[end + 1 :]


def as_declared(label: list[Token], spec: object) -> object:
    """In C, `int t[2][4] = {...}` folds a flat list into 2 rows of 4."""
    declared = re.search(r"(\[\w*\])+\[\d+\]$", "".join(map(word, label)))
    if not declared or not isinstance(spec, list) or any(isinstance(item, list) for item in spec):
        return spec
    shape = [int(size) for size in re.findall(r"\[(\d{1,9})\]", declared[0])]
    if len(shape) < declared[0].count("[") or math.prod(shape) != len(spec):
        fail(label[0], f"declares rows, but {len(spec)} values follow in one. Bracket each row.")
    for size in reversed(shape[1:]):
        spec = [spec[start : start + size] for start in range(0, len(spec), size)]
    return spec
