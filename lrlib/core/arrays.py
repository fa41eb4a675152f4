"""The names that type annotations use."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Integers = NDArray[np.int64]
type Computed = (
    Array | Any
)  # NumPy's own annotations lose track of many an array's type
type Loss = Callable[[Array], float]
type Derivative = Callable[[Array], Array]
