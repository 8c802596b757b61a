"""Works Berm's machines through `--operator pipe`. docs/engineer/pipe.md describes the protocol and this client.

    with berm.Env("demo") as env:
        observation, info = env.reset(seed=1)
        observation, reward, terminated, truncated, info = env.step({"boom": 0.5})

It needs only the standard library, so this one file may be copied into another project.
"""

from __future__ import annotations

import contextlib
import json
import os
import random
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Callable, Optional, SupportsFloat, TypedDict, TypeVar, Union, cast

PROTOCOL = 1
_SEEDS = 2**53


class Tool(TypedDict):
    edge: list[float]  # the middle of the cutting edge, m
    heading_deg: float
    rake_deg: float
    roll_deg: float
    velocity: list[float]  # m/s
    force: list[float]  # of the soil, N
    load: float  # kg


class Bed(TypedDict):
    position: list[float]  # m
    heading_deg: float
    tip_deg: float
    force: list[float]  # N
    load: float  # kg


class Hook(TypedDict):
    eye: list[float]  # m
    load: float  # kg
    force: float  # N


class _Fittings(TypedDict, total=False):
    tool: Tool
    bed: Bed
    hook: Hook


class Machine(_Fittings):
    position: list[float]  # m
    heading_deg: float
    pitch_deg: float
    roll_deg: float
    swing_deg: float
    speed: float  # m/s
    slip: float
    joints_deg: dict[str, float]
    pressures: dict[str, float]  # Pa
    pump_pressure: float  # Pa
    relieving: bool
    engine_kw: float
    engine_rpm: float
    fuel_l: float
    gear: int


class Exercise(TypedDict):
    score: int
    passed: bool
    progress: float
    step: int
    faults: list[str]


class Heights(TypedDict):
    first: list[float]  # where z[0][0] is, m
    cell: float  # m
    heading_deg: float
    columns: int
    rows: int
    z: list[list[Optional[float]]]  # by rows; None beyond the terrain, m


class _Extras(TypedDict, total=False):
    exercise: Exercise
    heights: Heights
    things: dict[str, list[dict[str, Any]]]


class Observation(_Extras):
    step: int
    t: float  # s
    moved: float  # kg
    machines: list[Machine]


Info = dict[str, Any]
Controls = Mapping[str, Union[SupportsFloat, str]]
Action = Union[Controls, Iterable[SupportsFloat]]
Reward = Callable[[Observation, Observation], float]

_encode = json.JSONEncoder(default=float, check_circular=False).encode  # float() takes NumPy's numbers
_decode = json.JSONDecoder().raw_decode
_Self = TypeVar("_Self", bound="Env")
_INFO_KEYS = ("terminated", "truncated", "state_hash", "score", "seed", "soils", "controls")


class Refused(ValueError):
    """Berm answered with an error line. Nothing has changed, and the run goes on."""


class Ended(RuntimeError):
    """Berm did not start, has failed, or has had its window closed. Its own words are on stderr."""


def find_program() -> str:
    """BERM_PROGRAM, or else the program that this file was installed or built with, or else the one on the PATH."""
    if named := os.environ.get("BERM_PROGRAM"):
        return named
    top = Path(__file__).resolve().parent / "../../.."
    for folder in (str(top / "bin"), str(top / "build"), None):
        if found := shutil.which("berm", path=folder):
            return found
    raise Ended("berm was not found: put it on the PATH, or set BERM_PROGRAM")


def default_reward(before: Observation, after: Observation) -> float:
    """The points gained in an exercise; otherwise the tonnes of soil cut loose."""
    if "exercise" in after:
        return float(after["exercise"]["score"] - before["exercise"]["score"])
    return (after["moved"] - before["moved"]) / 1000


class Env:
    """One Berm process. `reset`, `step` and `close` follow Gymnasium's conventions.

    Args:
        scenario: A file, or a shipped scenario's or exercise's name.
        out: The folder for the results, which are written on closing. With None there are none.
        steps: Steps of 1/60 s to each action.
        window: Whether to show the work, at the pace of the clock.
        ask: What every answer is to hold as well, such as {"heights": True, "hash": True}.
        reward: A function of the observations before and after an action.
        args: More of the command line, such as ["--duration", "30"].
        program: The path of berm; see find_program().
    """

    def __init__(
        self,
        scenario: str | os.PathLike[str] = "demo",
        *,
        out: str | os.PathLike[str] | None = None,
        steps: int = 10,
        window: bool = False,
        ask: Mapping[str, Any] | None = None,
        reward: Reward = default_reward,
        args: Sequence[str] = (),
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        self.steps = steps
        self.ask = dict(ask or {})
        self.reward = reward
        self._seeds: random.Random | None = None
        self._answer_owed = False

        command = [os.fspath(program or find_program()), "play" if window else "run", os.fspath(scenario)]
        command += ["--operator", "pipe", *(["--out", os.fspath(out)] if out is not None else []), *args]
        # In a session of its own, Ctrl-C reaches only Python, which then closes the pipe and so keeps the results.
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise Ended(f"{command[0]} cannot be started: {error.strerror}") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

        greeting = self._receive()
        if (protocol := greeting.pop("protocol")) != PROTOCOL:
            self.close()
            raise Ended(f"berm speaks protocol {protocol}, and this client {PROTOCOL}")
        self.about: dict[str, Any] = greeting.pop("about")
        self.seat: int | None = self.about["seat"]
        self.levers: list[str] = [] if self.seat is None else self.about["machines"][self.seat]["levers"]
        self._observe(greeting)

    def reset(self, *, seed: int | None = None, options: Mapping[str, Any] | None = None) -> tuple[Observation, Info]:
        """Begins an episode.

        Until a seed is given, each is the scenario as written. After that, a reset with none takes the next seed of a
        series that the last given one began. `options` are keys of the request, such as {"vary": {"position": 1}};
        {"seed": None} there asks for the scenario as written again.
        """
        seeds = self._seeds if seed is None else random.Random(int(seed))
        if seed is None and seeds is not None:
            seed = seeds.randrange(_SEEDS)
        request = {"seed": None if seed is None else int(seed) % _SEEDS, **(options or {})}
        result = self._do("reset", {key: value for key, value in request.items() if value is not None})
        self._seeds = seeds
        return result

    def step(
        self, action: Action, *, steps: int | None = None, machines: Mapping[int, Controls] | None = None
    ) -> tuple[Observation, float, bool, bool, Info]:
        """Moves the controls, and takes `steps` steps, or fewer if the episode ends.

        `action` names levers and switches, which stay where they are put, or gives a number for each of `levers`.
        Those numbers are clipped to -1..1.
        `machines` does the former for other machines, by their numbers.
        """
        if isinstance(action, (dict, Mapping)):
            controls: dict[str, Any] = dict(action)
        else:
            positions = list(action)
            if len(positions) != len(self.levers):
                raise Refused(f"an action needs a number for each of {self.levers}, got {len(positions)}")
            controls = {name: min(max(float(at), -1.0), 1.0) for name, at in zip(self.levers, positions)}
        request: dict[str, Any] = {"do": "step", **self.ask, "steps": self.steps if steps is None else steps}
        if controls:
            request["controls"] = controls
        if machines:
            request["machines"] = {str(number): dict(named) for number, named in machines.items()}
        before = self._last
        observation, info = self._observe(self.request(request))
        return observation, self.reward(before, observation), info["terminated"], info["truncated"], info

    def look(self, **ask: Any) -> tuple[Observation, Info]:
        """The state as it is, with whatever else is asked for, as in look(heights=True, hash=True)."""
        return self._do("look", ask)

    def save(self, name: str = "") -> None:
        """Keeps the whole state in Berm's memory, in place of any other of that name."""
        self.request({"do": "save", "name": name})

    def restore(self, name: str = "") -> tuple[Observation, Info]:
        """Goes back to a saved state, which stays saved."""
        return self._do("restore", {"name": name})

    def forget(self, name: str = "") -> None:
        """Frees a saved state's memory."""
        self.request({"do": "forget", "name": name})

    def request(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Sends one line of the protocol, and returns its answer as it came."""
        if self._requests.closed:
            raise Ended("the pipe is closed")
        line = _encode(request).encode() + b"\n"
        if self._answer_owed:  # to a request that was interrupted, perhaps in the middle of its answer
            self._answers.readline()
        self._answer_owed = True
        try:
            self._requests.write(line)
            self._requests.flush()
        except BrokenPipeError:
            pass  # the missing answer tells of it
        answer = self._receive()
        if "error" in answer:
            raise Refused(answer["error"])
        return answer

    def close(self) -> None:
        """Ends the run, and waits until its results are written. A second call does nothing."""
        if self._requests.closed:
            return
        # A forked child may hold the pipe open, so closing it is not enough.
        if not self._answer_owed:
            with contextlib.suppress(BrokenPipeError):
                os.write(self._requests.fileno(), b'{"do":"quit"}\n')
            self._answers.readline()
        if (status := self._hang_up()) != 0:
            raise Ended(f"berm ended with status {status}")

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _hang_up(self) -> int:
        with contextlib.suppress(BrokenPipeError):
            self._requests.close()
        self._answers.close()
        return self._process.wait()

    def _receive(self) -> dict[str, Any]:
        line = self._answers.readline()
        self._answer_owed = False
        if not line.endswith(b"\n"):
            raise Ended(f"berm ended with status {self._hang_up()}")
        answer: dict[str, Any] = _decode(line.decode())[0]
        return answer

    def _do(self, what: str, keys: Mapping[str, Any]) -> tuple[Observation, Info]:
        return self._observe(self.request({"do": what, **self.ask, **keys}))

    def _observe(self, answer: dict[str, Any]) -> tuple[Observation, Info]:
        info = {key: answer.pop(key) for key in _INFO_KEYS if key in answer}
        self._last = cast(Observation, answer)
        return self._last.copy(), info
