"""Judge a run under the reading that fits it best. Where there is doubt, say so: don't blame."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import product

from . import source
from .boards import changes
from .faults import ODD_WINDOW, Fault, chosen, leaks, say, window_fault
from .observe import Call, parts
from .reading import MAX, MIN, Fit, Reading, branch, flags, named_aim, readings
from .run_tree import Run, is_number, score

SLACK = 0.3  # of the largest score
TAKES = {MAX: "largest", MIN: "smallest"}
BOTH = {MAX: "both-maximize", MIN: "both-minimize"}


def judge(run: Run) -> "Judgement | None":
    """None if no score can be found in what the calls return."""
    sites = defaultdict[Hashable, list[Call]](list)
    for call in run.inner:
        sites[branch(call)].append(call)
    sample = [c for calls in sites.values() for c in calls[:30] + calls[30 :: len(calls) // 40 + 1]]
    if not (best := _best(run, sites, sample, 0)):
        return None
    if more := [
        f.call for f in best.faults[:20] if f.call not in sample and f.call is not run.root
    ]:
        best = _best(run, sites, sample + more, 0) or best
    if (best.fits["better"] or best.fits["foreign"]) and not best.certain:
        loose = _best(run, sites, sample, SLACK)
        if loose and (not loose.reading.cost or (best.doubt and loose.faults)):
            return loose
    return best


def _best(
    run: Run, sites: dict[Hashable, list[Call]], sample: list[Call], slack: float
) -> "Judgement | None":
    ranked = readings(run, sample, slack, window_fault)
    first = run.inner[0] if run.inner else run.root
    ranked.sort(key=lambda r: (r.cost, named_aim(first) not in (None, r.aim(first))))
    tried = []
    for reading in (r for r in ranked[:6] if r.cost == ranked[0].cost):
        tried.append(Judgement(run, sites, reading))
        if not tried[-1].faults and not tried[-1].doubt:
            return tried[-1]
    if not tried:
        return None
    best = min(tried, key=lambda judgement: bool(judgement.faults))
    meant = named_aim(first) or MAX
    if best.one_sided and best.reading.total is None and best.reading.aim(first) == -meant:
        aims = {key: -aim for key, aim in best.reading.aims.items()}  # Ring the one who errs.
        other = Judgement(run, sites, replace(best.reading, aims=aims))
        return other if other.one_sided and other.faults else best
    return best


@dataclass
class Judgement:
    run: Run
    sites: dict[Hashable, list[Call]]  # the calls that recurse from each line
    reading: Reading
    faults: list[Fault] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    doubt: str = ""  # why it can neither pass nor fail
    certain: bool = False  # The source shows where a stray value comes from.
    one_sided: bool = False
    move: int | None = None  # the child that the root picks

    def __post_init__(self) -> None:
        reading = self.reading
        self.aims = {call: reading.aim(call) for call in self.run.inner}
        self.fits = defaultdict[Fit, list[Call]](list)
        for call, aim in self.aims.items():
            self.fits[reading.fit(call, aim)].append(call)
        windows = [f for c, aim in self.aims.items() if (f := window_fault(reading, c, aim))]
        self.odd = any(fault.mistake == ODD_WINDOW for fault in windows)
        self._strays()
        self._values()
        if self.odd:
            self.gaps.append("α and β, since some windows are narrowed in a way of their own")
        elif not (self.doubt or self.certain or self.one_sided):
            self.faults += windows
            self._early_exits()
        if not self.doubt and not self.faults:
            self._turns()
            self._move()
        self._board()
        self.faults.sort(key=lambda fault: fault.time)

    def _strays(self) -> None:
        """Values that are no child's, and which the source explains."""
        reading, seen = self.reading, set[Hashable]()
        for call in (c for fit in self.fits if fit != "right" for c in self.fits[fit][:200]):
            value, aim = score(call, reading.slot), self.aims[call]
            if (place := (branch(call), call.line, value)) in seen or len(seen) > 20:
                continue
            seen.add(place)
            others = {score(c, reading.slot) for c in self.sites[branch(call)]} - {None}
            if call is not self.run.root and source.returns_a_move(call, reading.slot):
                if reading.low < reading.high or is_number(self.run.calls[-1].out):
                    finding = "returns a move, where its caller needs a score"
                    self.faults.append(Fault(call, "move-for-score", finding, call.line))
            elif value is None or value in reading.scores(call) or 0 < aim * value < 99:
                continue
            elif value in (min(others), max(others)) and (
                line := source.starting_line(call, reading.slot, value)
            ):
                finding = f"returns {say(value)}, which it started from and no child gave it"
                self.faults.append(
                    Fault(call, "start-value" if value else "start-at-zero", finding, line)
                )
        self.certain = bool(self.faults)

    def _values(self) -> None:
        reading, fits, inner = self.reading, self.fits, self.run.inner
        wrong = [call for call in fits["wrong"] if not self._mixes_calls(call)]
        plain = replace(reading, total=None)
        allowed = ("right",) if reading.slack else ("right", "better")
        sides = [a for a in TAKES if wrong and all(plain.fit(c, a) in allowed for c in inner)]
        self.one_sided = bool(sides) and 2 * len(fits["foreign"]) < len(inner)
        unsure = fits["foreign"] or reading.slack or self.odd or self._could_be_right(wrong)
        if self.certain:
            return
        if wrong and (self.one_sided or not unsure):
            self.faults += [self._wrong_child(call, sides) for call in wrong[:500]]
        elif strange := fits["foreign"] + fits["wrong"] + fits["unfit"]:
            where = f"line {strange[0].line} of {strange[0].function.code.co_name}"
            self.doubt = (
                f"I can't tell how the value that comes from {where} follows from its children"
            )
        elif len(fits["better"]) > 4 * len(fits["right"]):
            self.doubt = "hardly any call returns what one of its children did"
        elif fits["better"]:
            self.gaps.append(
                "values that beat every child's, as when a win or a cached score needs no call"
            )
        if fits["weighted"]:
            self.gaps.append("the weights in what look like averages")
        if reading.slack:
            self.gaps.append(
                "the discount or noise that moves values a little on their way up"
                + ", and so α and β" * bool(reading.bounds)
            )

    def _mixes_calls(self, call: Call) -> bool:
        """Some of its calls may be for ordering moves, and not for scoring them."""
        mixed = len({child.site for child in call.children}) > 1
        return mixed and (bool(source.loops(call)) or len(call.children) > 2)

    def _could_be_right(self, wrong: list[Call]) -> bool:
        """Each player may have a payoff of their own, or the position may say who moves."""
        if not wrong:
            return False
        reading, outs = self.reading, [list((c.parts or {}).values()) for c in self.run.inner[:200]]
        if all(len(out) > 1 and all(map(is_number, out)) for out in outs) and all(
            out in [list((child.parts or {}).values()) for child in call.children]
            for out, call in zip(outs, self.run.inner, strict=False)
        ):
            return True
        if len(self.sites) > 1 or flags(self.run, reading):
            return False
        done = [call for call in self.run.inner if call.end is not None]
        fixed = any(
            all(score(c, reading.slot) == reading.scores(c)[i] for c in done) for i in (0, -1)
        )
        return not fixed and all(reading.fit(c, -self.aims[c]) == "right" for c in wrong)

    def _wrong_child(self, call: Call, sides: list[int]) -> Fault:
        reading, aim = self.reading, self.aims[call]
        values, value = reading.scores(call), score(call, reading.slot)
        due = max(values) if aim == MAX else min(values)
        finding, mistake = f"returns {say(value)}, but should return {say(due)}", None
        if self.one_sided:
            stuck = (
                named_aim(call) is not None and len({named_aim(c) for c in self.run.calls[1:]}) == 1
            )
            mistake = "turn-not-flipped" if stuck else BOTH[sides[0]]
        elif call.left and source.loops(call):
            finding += ", as it leaves its loop"
        return Fault(call, mistake, finding, call.line)

    def _early_exits(self) -> None:
        """A loop may be left at a cutoff or at a win. Anything else skips moves that matter."""
        reading = self.reading
        middle = (
            (min(reading.low, 0) + max(reading.high, 0)) / 2
            if reading.total is None
            else reading.total / 2
        )
        for calls in self.sites.values():
            early = []
            for call in (c for c in calls if c.left and c.end is not None and self.aims[c]):
                aim, value = self.aims[call], score(call, reading.slot)
                values = [aim * v for v in (value, *reading.scores(call)) if v is not None]
                window = reading.window(call)
                won = max(values) > aim * middle or (aim == MIN and max(values) == 0 == reading.low)
                if not won and not (window and max(values) >= aim * window[::aim][1]):
                    early.append(call)
            if not early or not source.loops(call := early[0]):
                continue
            always = all(c.left and len(c.children) == 1 for c in calls[:200])
            fewer = len(call.children) < max(len(c.children) for c in calls)  # no fixed quota,
            goes_on = call.start + len(call.children) < self.run.calls[-1].start  # and no timeout
            if always or (reading.window(call) and not reading.slack and fewer and goes_on):
                finding = "leaves its loop with no cutoff and no win. It should try the other moves"
                self.faults.append(Fault(call, "skips-a-child", finding, call.children[-1].site))
            else:
                self.gaps.append(f"why the loop round line {call.children[-1].site} is left early")

    def _turns(self) -> None:
        """An extra turn is fine. A player who never hands the turn back is not."""
        aims, reading, early = self.aims, self.reading, self.run.inner[:500]
        side = aims.get if reading.total is None else reading.key
        self.repeats = any(c.parent in aims and side(c) == side(c.parent) for c in aims if c.parent)
        keys = [k for k in flags(self.run, reading) if len({k(c) for c in early}) == 2]
        alternates = any(all(k(c) != k(c.children[0]) for c in early) for k in keys)
        for calls, key in product(self.sites.values(), [*keys, _function, named_aim]):
            call, others = calls[0], {key(c) for c in early if branch(c) != branch(calls[0])}
            again = next((c for c in calls if c.parent and branch(c.parent) == branch(c)), None)
            if alternates or not again or not again.parent or key(call) in {None, *others}:
                continue
            counts = any(type(x) is int for x in call.args.values())  # perhaps through the players
            clear = isinstance(key(call), bool | str) or -1 in {key(call), *others} or not counts
            clear = clear or (key is named_aim and not counts) or again.level + 4 < early[-1].level
            if not others:
                clear = key is named_aim and len({mark(c) for c in early}) == 1 and bool(mark(call))
            one_aim = any(all(reading.fit(c, a) == "right" for c in calls[:500]) for a in TAKES)
            if clear and one_aim and all(key(k) == key(call) for c in calls for k in c.children):
                finding = "gives the next move to the same player, and always does"
                self.faults.append(
                    Fault(again.parent, "turn-not-flipped", finding, again.site, again)
                )
        root, first = self.run.root, next((c for c in early if c.level == 1), None)
        marks = {(mark(c), mark(c.parent)) for c in early if c.level > 1 and c.parent}
        if (
            first
            and mark(root) == mark(first)
            and len(marks) == 2
            and all(a != b for a, b in marks)
        ):
            finding = f"plays {mark(root)[0]!r}, and then has the same player move again"
            self.faults.append(Fault(root, "turn-not-flipped", finding, first.site, first))
        if self.repeats:
            self.gaps.append("whether the rules allow the extra turns that some players take")
        if reading.total is None and all(named_aim(c) == -aims[c] for c in early):
            self.gaps.append(
                "which side is which, since what you call max takes the smallest value"
            )

    def _move(self) -> None:
        root, reading = self.run.root, self.reading
        values = reading.scores(root)
        if root.end is None or None in values or (is_number(root.out) and not self.run.has_picker):
            return
        below = {self.aims[c] for c in root.children if c in self.aims}
        if not self.run.has_picker:
            aims = [self.aims[root]] if self.aims[root] else []
        elif self.repeats or below not in ({MAX}, {MIN}):
            aims = [MAX, MIN]
        else:
            aims = [below.pop() * (-1 if reading.total is None else 1)]
        picks, sure = chosen(root, None if self.run.has_picker else reading.slot)
        good = [
            (i, a)
            for i in sorted(picks)
            for a in aims
            if a * values[i] + reading.slack >= max(a * v for v in values)
        ]
        self.move, aim = good[0] if good else (min(picks) if sure else None, [*aims, MAX][0])
        self.aims[root] = aim
        if self.run.has_picker and len(aims) == 1:
            fault = window_fault(reading, root, aim, picks=True)
            self.faults += [fault] if fault and fault.mistake != ODD_WINDOW else []
        raw = [score(child, reading.slot) for child in root.children]
        kept = zip(raw, (root.locals or [])[1:], strict=False)
        adjusted = len(set(raw)) > 1 and not all(_has(seen, value) for value, seen in kept)
        if self.move is None or not aims or (not good and (adjusted or reading.slack)):
            if len(set(values)) > 1 and (self.run.has_picker or len(root.parts or {}) > 1):
                self.gaps.append("whether the move that it picks is a best one")
            return
        value, due, child = (
            values[self.move],
            aim * max(aim * v for v in values),
            root.children[self.move],
        )
        finding = f"picks a move worth {say(value)}, but should pick one worth {say(due)}"
        if not good:
            self.faults.append(Fault(root, "wrong-move", finding, root.line))
        elif (
            sure
            and child.left
            and (w := reading.window(child, root))
            and w[::aim][0] == value in values[: self.move]
        ):
            finding = f"picks a move that was cut off, so its {say(value)} is only a bound"
            self.faults.append(Fault(root, "tied-bound-move", finding, root.line))

    def _board(self) -> None:
        calls = self.run.inner[:300]
        moves = [(c, changes(c.before, c.children[0].before)) for c in calls]
        self.has_board = 2 * sum(bool(move) for _, move in moves) > len(moves)
        if not self.has_board or not (
            fault := min(leaks(self.run), key=lambda f: f.time, default=None)
        ):
            return
        marks = {x for _, move in moves for x in move.values()}
        emptied = {c.before[i] for c, move in moves if c.before for i in move}
        undoes = any(move and c.after == c.before for c, move in moves)
        if len(fault.call.before or ()) >= 9 and (
            undoes or (len(marks) <= 2 and not marks & emptied and marks != {True})
        ):
            self.faults.append(fault)
        else:
            self.gaps.append(f"whether line {fault.line} should leave a list changed")


def _function(call: Call) -> Hashable:
    return call.function


def mark(call: Call) -> tuple[object, ...]:
    """What its first move puts on the board, if that is one cell."""
    move = changes(call.before, call.children[0].before)
    return tuple(move.values()) if len(move) == 1 else ()


def _has(variables: dict[str, object], value: float) -> bool:
    """Is the score held as it came back, with at most its sign changed?"""
    held = [x for thing in variables.values() for x in (thing, *list(parts(thing).values())[:20])]
    return any(is_number(x) and x in (value, -value) for x in held)
