"""Run the learner's call under a trace function, and keep the tree of the calls that it makes."""

import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FrameType
from typing import Any

from .board_copies import PLAIN, Cells, Finder, fields, find_board

MAX_CALLS = 100_000
CLOSE_CALLS = 10_000  # After these, loops aren't followed, and variables aren't kept.
PATIENCE = 300  # A function that is called this often and leads to no recursion is a helper.
TURN_WORDS = re.compile("turn(?<!return)|player|to_?move|mover|side|colou?r|agent|ghost|sign", re.I)
_SIDES = re.compile("(?!.*(val|scor|util)).*m(ax|in)", re.I)  # is_max, but not max_eval
_RETURNS = {number for name, number in dis.opmap.items() if name.startswith("RETURN_")}
_RESUMES = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


@dataclass(slots=True, eq=False)
class Routine:
    """One of the learner's functions."""

    code: CodeType
    names: tuple[str, ...] = ()  # of its parameters
    big: tuple[str, ...] = ()  # those that hold more than a number or a word
    turn_fields: tuple[tuple[str, str], ...] = ()  # such as ("state", "to_move")
    turn_locals: tuple[str, ...] = ()  # variables with such names that it sets
    globals: dict[str, Any] = field(default_factory=dict)
    board: Finder | None = None
    callees: set["Routine"] = field(default_factory=set)
    calls: int = 0
    running: int = 0
    searches: bool = False  # whether it recurses, or calls something that does
    ignored: bool = False
    text: Any = None  # its Source, once that has been read

    @property
    def name(self) -> str:
        return self.code.co_name


@dataclass(slots=True, eq=False)
class Call:
    function: Routine
    args: dict[str, Any]  # with any turn fields, under names such as "state.to_move"
    parent: "Call | None"
    site: int  # the caller's line
    start: int  # how many calls came before
    children: list["Call"]
    context: dict[str, Any] | None = None  # the caller's variables as it made this call
    turns: dict[str, Any] | None = None  # those that may give its turn, kept however long the run
    before: Cells | None = None  # the board
    after: Cells | None = None
    out: Any = None  # what it returned
    parts: dict[Any, Any] | None = None  # of that, copied before the caller can change them
    line: int = 0  # where it returned
    end: int | None = None  # as `start`, or None if it was not seen to return
    highest_line: int = 0  # the nearest to the top that it ran after its last child; 0 if unknown
    level: int = 0


class Observation:
    """One run. `top` stands above the learner's own call."""

    def __init__(self, function: Callable[..., object]) -> None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        self.name = getattr(function, "__name__", "<lambda>").replace("<lambda>", "your function")
        self.home = code.co_filename if code else None
        self.top = self.current = Call(Routine(Observation.run.__code__), {}, None, 0, 0, [])
        self.functions: dict[int, Routine] = {}  # by id, since code is slow to hash
        self.frames: list[FrameType] = []  # of the calls that are running
        self.count = self.searched = 0
        self.returned: object = None
        self.error: BaseException | None = None
        self.disturbed = False
        self.step = self._step

    def run(self, call: Callable[[], object]) -> None:
        previous, ours = sys.gettrace(), self._enter
        sys.settrace(ours)
        try:
            self.returned = call()
        except BaseException as error:
            self.error = error
        finally:
            self.disturbed = sys.gettrace() is not ours and self.searched <= MAX_CALLS
            sys.settrace(previous)
            self.frames.clear()

    def result(self) -> object:
        """What the call returned. If it raised, this raises the same exception."""
        if self.error:
            raise self.error
        return self.returned

    def _meet(self, frame: FrameType) -> Routine:
        code = frame.f_code
        function = self.functions[id(code)] = Routine(code)
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        library = package in sys.stdlib_module_names or "-packages" in code.co_filename
        foreign = (library or package == "minimax_viz") and code.co_filename != self.home
        inline = code.co_name in ("<listcomp>", "<dictcomp>", "<setcomp>", "<module>")
        function.ignored = foreign or inline or bool(code.co_flags & _RESUMES)
        if not function.ignored:
            big = {name: x for name, x in frame.f_locals.items() if not isinstance(x, PLAIN)}
            function.names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            function.big = tuple(name for name in big if not TURN_WORDS.search(name))
            function.turn_fields = tuple(
                (name, key)
                for name, thing in big.items()
                for key, x in fields(thing).items()
                if TURN_WORDS.search(key) and isinstance(x, PLAIN)
            )
            own = dict.fromkeys(_variables_set_by(code))
            function.turn_locals = tuple(n for n in own if TURN_WORDS.search(n) or _SIDES.match(n))
            function.globals, function.board = frame.f_globals, find_board(frame)
        return function

    def _enter(self, frame: FrameType, event: str, arg: object) -> Any:
        function = self.functions.get(id(frame.f_code)) or self._meet(frame)
        if function.ignored:
            return None
        parent, caller = self.current, frame.f_back
        assert caller
        function.calls += 1
        if function.searches:
            self.searched += 1
            if self.searched > MAX_CALLS:
                sys.settrace(None)
                return None
        elif function.running:
            self._keep(function)
        elif function.calls > PATIENCE:
            function.ignored = True
            return None
        self.count += 1
        args = dict(frame.f_locals)
        call = Call(function, args, parent, caller.f_lineno, self.count, [])
        for name, key in function.turn_fields:
            args[f"{name}.{key}"] = fields(args.get(name)).get(key)
        if function.board:
            call.before = function.board.cells(args)
        if self.frames and self._is_close(parent):
            call.context = dict(self.frames[-1].f_locals)
            if caller is not self.frames[-1] and caller.f_globals is parent.function.globals:
                call.context.update(caller.f_locals)  # a comprehension's own variables
        if names := parent.function.turn_locals:
            held = self.frames[-1].f_locals
            call.turns = {name: held[name] for name in names if name in held}
        parent.function.callees.add(function)
        parent.children.append(call)
        function.running += 1
        self.current = call
        self.frames.append(frame)
        frame.f_trace_lines = False
        return self.step

    def _is_close(self, call: Call) -> bool:
        """An outermost call picks the move, so it is followed closely however long the run."""
        return self.count <= CLOSE_CALLS or call.function.running == 1

    def _keep(self, function: Routine) -> None:
        function.searches = True
        self.searched += function.calls

    def _step(self, frame: FrameType, event: str, arg: object) -> Any:
        call = self.current
        if event == "line":
            if frame.f_lineno < call.highest_line:
                call.highest_line = frame.f_lineno
        elif event == "return":
            self._leave(call, frame, arg)
        elif event == "exception" and frame not in self.frames[-1:]:
            self._reopen(call.children[-1], frame)
        return self.step

    def _reopen(self, call: Call, frame: FrameType) -> None:
        """If a generator expression can't start, Python 3.15 reports that its maker returned."""
        call.function.running += 1
        self.current = call
        self.frames.append(frame)

    def _leave(self, call: Call, frame: FrameType, out: object) -> None:
        function, parent = call.function, call.parent
        assert parent
        function.running -= 1
        self.current, call.line = parent, frame.f_lineno
        self.frames.pop()
        # A call that ends in an exception is reported as if it returned None.
        if out is not None or frame.f_code.co_code[frame.f_lasti] in _RETURNS:
            call.end, call.out = self.count, out
            if type(out) is not int and type(out) is not float:
                items = enumerate(out[:12]) if isinstance(out, tuple | list) else fields(out)
                call.parts = dict(items)
                call.out = out.copy() if type(out) is list or type(out) is dict else out
        if function.turn_locals and call.children:
            # Some look up the player only once the children's values are in.
            held = frame.f_locals
            late = {name: held.get(name) for name in function.turn_locals}
            for child in call.children:
                child.turns = late | (child.turns or {})
        if function.board and (call.children or self.count <= CLOSE_CALLS):
            after = function.board.cells(call.args)
            call.after = call.before if after == call.before else after
        if self.count > CLOSE_CALLS:
            for name in function.big:
                call.args.pop(name, None)
        if function.searches and self.frames:
            if not parent.function.searches:
                self._keep(parent.function)
            self.frames[-1].f_trace_lines = follow = self._is_close(parent)
            parent.highest_line = sys.maxsize if follow else 0


def _variables_set_by(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname.startswith(("STORE_FAST", "STORE_DEREF")):
            names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
            yield from names[: step.opname.count("STORE")]  # One step may store and then load.


def observe(
    function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]
) -> Observation:
    """Make the call once. Whatever it raises is kept in the observation, and not raised."""
    observation = Observation(function)
    observation.run(partial(function, *args, **kwargs))
    return observation
