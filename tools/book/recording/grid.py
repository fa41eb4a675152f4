"""Which settings to record, where there are too many to record them all."""

import re
from collections.abc import Collection, Sequence
from math import isclose, prod
from numbers import Real

from tools.book.recording.dials import Dial

MOST = 600  # settings of one explorer, unless the rules below keep more
STRIDES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100, 1000, 10_000)
FAVOUR = 4  # a slider that Play runs keeps this many times as many notches
FEWEST, FEWEST_PLAYED = 5, 7  # notches that a slider keeps, if it has them
NUMBER = r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?"


def numbers_in(text: str) -> list[float]:
    powers = [10.0 ** int(power) for power in re.findall(r"10\^\{?(-?\d+)", text)]
    found = re.findall(NUMBER, text)
    return powers + [float(n.replace("−", "-").replace(",", "")) for n in found]


def notch(dial: Dial, number: float) -> set[int]:
    """The notch that a number stands for, if any. Prose may call 5.01 "5"."""
    near = [
        (abs(float(value) - number), i)
        for i, value in enumerate(dial.values)
        if isinstance(value, Real) and isclose(value, number, rel_tol=0.01)
    ]
    return {min(near)[1]} if near else set()


def named(dials: Sequence[Dial], prose: str) -> list[set[int]]:
    """The notches of each dial that the prose names.

    Any number may be meant for any dial, except that "1, 2, 3" sets three in order.
    """
    found = [set[int]() for _ in dials]
    for listed in re.findall(rf"{NUMBER}(?:, {NUMBER}){{2,}}", prose):
        notches = [*map(notch, dials, numbers := numbers_in(listed))]
        if len(numbers) == len(dials) and all(notches):
            found = [*map(set.union, found, notches)]
            prose = prose.replace(listed, "")
    for dial, own in zip(dials, found, strict=True):
        own.update(*(notch(dial, number) for number in numbers_in(prose)))
    return found


def choices(dial: Dial, wanted: set[int], fewest: int) -> list[list[int]]:
    """Ever fewer notches. All hold the start, both ends, and those wanted."""
    everything = range(len(dial.values))
    needed = wanted | {everything[0], everything[-1]}
    fewer = [
        [i for i in everything if i in needed or (i - dial.start) % stride == 0]
        for stride in STRIDES
        if dial.kind == "slider"
    ]
    return [[*everything], *(kept for kept in fewer if len(kept) >= fewest)]


def thinned(dials: Sequence[Dial], prose: str, played: Collection[int]) -> list[Dial]:
    """Take notches from the slider with the most, until few enough settings remain."""
    floors = [FEWEST_PLAYED if i in played else FEWEST for i in range(len(dials))]
    options = [*map(choices, dials, named(dials, prose), floors)]
    while prod(len(each[0]) for each in options) > MOST:
        sizes = [
            (len(each[0]) / (FAVOUR if i in played else 1), i)
            for i, each in enumerate(options)
            if len(each) > 1
        ]
        if not sizes:
            break
        del options[max(sizes)[1]][0]
    return [dial.only(each[0]) for dial, each in zip(dials, options, strict=True)]
