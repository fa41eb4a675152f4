"""What an exercise is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

type Function = Callable[..., Any]
type Case = Mapping[str, Any]  # arguments by name, in the order of the call


@dataclass(frozen=True)
class Exercise:
    """A right answer, inputs to try, and the wrong answers that learners give.

    `example` maps each parameter's name to a value small enough to work by hand; lists
    become arrays. `random(rng)` returns a list of fresh arguments. `mistakes` maps an
    id to a function that makes that mistake, and `words` maps the id to what to say; an
    id with no words is said as it stands. A mistake is recognised when the learner's
    function gives the same results on every input, so let its words describe those
    results. A wrong sign, factor or shape, a crash, a missing return and a changed
    input need no entry.
    """

    name: str
    solution: Function
    example: Case
    random: Callable[[Generator], Sequence[Any]] | None = None
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    _: KW_ONLY
    words: Mapping[str, str] = field(default_factory=dict)
    edges: Sequence[Case] = ()  # awkward inputs that a right answer must handle
    extremes: Sequence[Case] = ()  # failing only these is "fragile", not "wrong"
    advice: str = ""  # what to tell a fragile answer
    weaknesses: Mapping[str, Function] = field(default_factory=dict)  # like mistakes
    quiet: bool = False  # whether a warning on an extreme counts as failing it
    # Mistakes that no one function makes: each is true of (a wrong result, *inputs).
    symptoms: Mapping[str, Function] = field(default_factory=dict)
    slack: float = 1e-5  # how far off a result may be, as a share of its largest entry
    meaning: Function | None = None  # (answer, *inputs) to what must match, if not it
    barred: Sequence[str] = ()  # functions or packages that would do the whole job
    planted: Function | None = None  # the bug that a bug-hunt program starts with
    rounds: int = 30  # how many random inputs
    use: Function | None = None  # (answer, *inputs) to a result, if not a plain call

    def __post_init__(self) -> None:
        if not isinstance(self.example, Mapping):
            raise TypeError("example must name each input, as in {'p': [0.2, 0.5]}.")

    def driven(self, answer: Function) -> Function:
        return partial(self.use, answer) if self.use else answer

    def say(self, mistake: str) -> tuple[str, str]:
        return mistake, self.words.get(mistake, mistake)

    def drawn(self, seed: int | None, count: int) -> list[Case]:
        if self.random is None:
            return []
        rng = np.random.default_rng(seed)
        draws = [self.random(rng) for _ in range(count)]
        if any(isinstance(d, np.ndarray) or len(d) != len(self.example) for d in draws):
            raise ValueError(f"random must return a list that holds {[*self.example]}.")
        return [dict(zip(self.example, inputs, strict=True)) for inputs in draws]


class Named(dict[str, Any]):
    """An edge with an id, whose words say what is awkward about it."""

    def __init__(self, name: str, /, **inputs: Any) -> None:
        super().__init__(inputs)
        self.name = name


@dataclass(frozen=True)
class AnyMultiple:
    """A mistake that also covers every positive multiple of this function's results."""

    function: Function

    def __call__(self, *inputs: Any) -> Any:
        return self.function(*inputs)


@dataclass
class Given:
    """A function handed to the learner's code. It prints as its formula."""

    formula: str
    function: Function
    calls: int = 0

    def __call__(self, theta: Any) -> Any:
        self.calls += 1
        if self.calls > 20_000:
            raise RuntimeError("your loop does not seem to end")
        return self.function(np.asarray(theta, dtype=float))

    def __repr__(self) -> str:
        return f"lambda t: {self.formula}"
