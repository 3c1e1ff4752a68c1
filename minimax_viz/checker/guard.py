"""Run a learner's code so that it can't hang, flood or end the notebook.

A trace function counts its lines and calls. That needs no signals, so it works on Windows too.
"""

import builtins
import dis
import inspect
import io
import logging
import os
import sys
import sysconfig
import threading
import time
import tracemalloc
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

MAX_LINES = 100_000
MAX_CALL_DEPTH = 500
MAX_SECONDS = 2.0
MAX_BYTES = 200_000_000

LOOP, RECURSION = "keeps running", "keeps calling itself"
_LIBRARIES = (sysconfig.get_path("stdlib"), f"{Path(__file__).parents[1]}{os.sep}", "<frozen")
_SLEEP = time.sleep


class Stopped(BaseException):
    """The call would never have returned. `except Exception` doesn't catch this."""


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("nobody can answer input() during a check")


def _no_sleep(checking_thread: int, seconds: float) -> None:
    if threading.get_ident() != checking_thread:
        _SLEEP(seconds)


@contextmanager
def quiet() -> Iterator[None]:
    """Drop whatever is printed, logged or displayed, and wait for neither keyboard nor clock."""
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(_Sink()))
        stack.enter_context(redirect_stderr(_Sink()))
        swaps: list[tuple[object, str, object]] = [
            (builtins, "input", _no_input),
            (sys, "stdin", _Sink()),
            (time, "sleep", partial(_no_sleep, threading.get_ident())),
        ]
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            swaps.append((shell, "ask_exit", sys.exit))  # There, exit() would end the kernel.
            swaps.append((shell.display_pub, "publish", lambda *args, **kwargs: None))
            swaps.append((shell.display_pub, "clear_output", lambda *args, **kwargs: None))
        for owner, name, stand_in in swaps:
            if not hasattr(owner, name):
                continue
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        stack.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        # Leave room, so that MAX_CALL_DEPTH is reached before Python's own limit.
        stack.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(sys.getrecursionlimit() + 4 * MAX_CALL_DEPTH)
        yield


@cache
def _is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) or "-packages" in filename


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 reports no lines from `while True: pass`, so there we count instructions."""
    return any("JUMP" in i.opname and i.argval == i.offset for i in dis.get_instructions(code))


class Guard:
    """Watches one call. While it runs, the learner's code sees `stand_ins` in place of builtins."""

    def __init__(self, function: Callable[..., object], stand_ins: Mapping[str, object]) -> None:
        self.function, self.stand_ins = function, stand_ins
        code = getattr(inspect.unwrap(function), "__code__", None)
        self.home = code.co_filename if code else None
        self.lines = self.depth = 0
        self.started, self.modules = time.monotonic(), len(sys.modules)
        self.memory: int | None = None
        self.verdict: str | None = None
        self.cleanup = ExitStack()

    def is_own(self, filename: str) -> bool:
        """Did the learner write this file?"""
        return filename == self.home or not _is_library(filename)

    def call(self, positional: list[object], named: dict[str, object]) -> object:
        previous = sys.gettrace()
        with self.cleanup:
            sys.settrace(self._enter)
            try:
                return self.function(*positional, **named)
            finally:
                sys.settrace(previous)

    def _enter(self, frame: FrameType, event: str, arg: object) -> Any:
        if not self.is_own(frame.f_code.co_filename):
            return None
        for name, stand_in in self.stand_ins.items():
            if name not in frame.f_globals:
                frame.f_globals[name] = stand_in
                self.cleanup.callback(frame.f_globals.pop, name, None)
        if frame.f_globals.get("sleep") is _SLEEP:  # from time import sleep
            frame.f_globals["sleep"] = time.sleep
            self.cleanup.callback(frame.f_globals.update, sleep=_SLEEP)
        if _jumps_to_itself(frame.f_code):
            frame.f_trace_opcodes = True
        self.depth += 1
        if self.depth > MAX_CALL_DEPTH:
            self.verdict = RECURSION
        return self._step

    def _step(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            slow = time.monotonic() - self.started > 0.02
            if self.verdict or self.lines > MAX_LINES or (slow and self._is_runaway()):
                self._stop(frame)
        elif event == "return":
            self.depth -= 1
        return self._step

    def _is_runaway(self) -> bool:
        if len(sys.modules) != self.modules:  # A first import may take any time and memory.
            self.started, self.modules, self.memory = time.monotonic(), len(sys.modules), None
            return False
        if not tracemalloc.is_tracing():  # It slows everything down, so it starts only now.
            tracemalloc.start()
            self.cleanup.callback(tracemalloc.stop)
        used = tracemalloc.get_traced_memory()[0]
        self.memory = used if self.memory is None else self.memory
        return used - self.memory > MAX_BYTES or time.monotonic() - self.started > MAX_SECONDS

    def _stop(self, frame: FrameType) -> NoReturn:
        # When a trace function raises, Python switches tracing off and drops frame.f_trace, so a
        # bare `except:` could carry on unwatched. We use that drop to switch it on again: then
        # the handler's own first line raises too, and so on all the way out.
        self.verdict = self.verdict or LOOP
        frame.f_trace = partial(self._step)
        weakref.finalize(frame.f_trace, self._rearm, frame)
        raise Stopped

    def _rearm(self, frame: FrameType) -> None:
        sys.settrace(self._enter)
        frame.f_trace = self._step
