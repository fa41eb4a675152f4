"""The four stages of lesson 18. Each drives the learner's class as a user would."""

from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from lrlib.classroom.checker.exercise import Case, Exercise, Function, Named
from lrlib.classroom.exercises.shared import BALANCED, OUTLIER, fitted, overlapping
from lrlib.core.arrays import Array
from lrlib.core.binary import sigmoid
from lrlib.core.features import add_intercept


class Model:
    """What the learner's class must match, made of the library's parts."""

    def __init__(self, l2: float = 0.0) -> None:
        self.l2 = l2

    def fit(self, features: Any, labels: Any) -> Self:
        self.classes, y = np.unique(labels, return_inverse=True)
        if len(self.classes) != 2:
            raise ValueError("There must be two classes.")
        self.theta = fitted(X := add_intercept(features), y.astype(float), self.l2)
        if not self.l2 and all((X @ self.theta > 0) == y):
            raise ValueError("The classes are separated. Add a penalty.")
        return self

    def probability(self, features: Any) -> Any:
        return sigmoid(add_intercept(features) @ self.theta)

    def predict(self, features: Any) -> Any:
        return self.classes[1 * (self.probability(features) >= 0.5)]


class Unpenalised(Model):
    def __init__(self, l2: float = 0.0) -> None:
        super().__init__()


class PenaltyNotOverM(Model):
    def fit(self, features: Any, labels: Any) -> Self:
        self.l2 *= len(labels)
        return super().fit(features, labels)


def trained(kind: Function, l2: float, features: Array, labels: Any) -> Any:
    model = kind(l2=l2)
    if model.fit(features, labels) is not model:
        raise TypeError("fit must end with `return self`")
    return model


def parameters(kind: Function, *inputs: Any) -> Any:
    return trained(kind, *inputs).theta


def probabilities(kind: Function, l2: float, X: Array, y: Array, new: Array) -> Any:
    other = trained(kind, 1.0, ROWS[::-1], LABELS)  # two models must not share state
    model = trained(kind, l2, X, y)
    other.fit(ROWS, LABELS)
    return model.probability(new)


def predictions(kind: Function, l2: float, X: Array, y: Array, new: Array) -> Any:
    """The probabilities, above the place of each predicted label in sorted order."""
    model, classes = trained(kind, l2, X, y), sorted({*y.tolist()})
    h, said = model.probability(new), np.asarray(model.predict(new)).tolist()
    if np.shape(h) != (len(new),) or np.shape(said) != (len(new),):
        raise ValueError("probability and predict must give one value for each row")
    if strangers := [label for label in said if label not in classes]:
        raise ValueError(f"predict gave {strangers[0]!r}, which is not in {classes}")
    return [h, [classes.index(label) for label in said]]


def clear_cut(answer: Array, l2: float, X: Array, y: Array, new: Array) -> Any:
    """The answer, less the labels that a slightly different fit could fairly turn."""
    h = trained(Model, l2, X, y).probability(new)
    return answer[0], answer[1] * (np.abs(h - 0.5) > 0.01)


class Reply(IntEnum):
    FIT, REFUSAL, VAGUE = range(3)

    def __repr__(self) -> str:
        return ["a fit", "a ValueError", 'a ValueError that does not say "NaN"'][self]


def reply(kind: Function, l2: float, features: Array, labels: Array) -> Reply:
    try:
        trained(kind, l2, features, labels)
    except np.linalg.LinAlgError:  # a ValueError, but one that names no cause
        raise
    except ValueError as error:
        vague = np.isnan(features).any() and "nan" not in str(error).lower()
        return Reply.VAGUE if vague else Reply.REFUSAL
    return Reply.FIT


def gentle(rng: Generator) -> list[Any]:
    return [float(rng.choice([0, 1, 5])), *overlapping(rng)]


def with_new(rng: Generator, spread: float = 1, shift: float = 0) -> list[Any]:
    l2, rows, y = gentle(rng)
    new = rng.normal(size=(4, rows.shape[1]))
    return [l2, rows * spread + shift, y, new * spread + shift]


ROWS = np.repeat([[-1.0], [1.0]], 5, axis=0)
LABELS = np.array([0, 0, 0, 0, 1, 0, 0, 1, 1, 1])
NEW = np.array([[-1.0], [0.0], [2.0]])
TABLE = {"l2": 0.0, "features": ROWS, "labels": LABELS}
RARE = np.linspace(-2, 2, 600)[:, None], np.isin(np.arange(600), [400, 560, 590]) * 1
CURVED = np.array([[3, 13], [4, 9], [0, -1], [5, 20], [0, -1], [11, 122.0]])
YES_NO = np.array(["no", "yes"])[1 - LABELS]
NUMPY_ALONE = "lrlib.core", "lrlib.analysis", "scipy", "sklearn", "statsmodels"


def edge(name: str, **changes: Any) -> Case:
    return Named(name, **TABLE | changes)


def asked(name: str, **changes: Any) -> Case:
    return edge(name, **{"new": NEW} | changes)


EXERCISES = [
    Exercise(
        "project_fit",
        Model,
        TABLE | {"l2": 1.0},
        gentle,
        {"no_penalty": Unpenalised, "no_m": PenaltyNotOverM},
        symptoms={"not_level": lambda *_: True},
        use=parameters,
        slack=2e-3,
        barred=NUMPY_ALONE,
        rounds=6,
    ),
    Exercise(
        "project_predict",
        Model,
        TABLE | {"new": NEW},
        with_new,
        edges=[
            asked("words", labels=YES_NO),
            asked("signs", labels=2 * LABELS - 1),
            asked("one_and_two", labels=LABELS + 1),
            asked("one_row", new=NEW[:1]),
            asked("near_half", new=[[0.502], [0.593]]),  # just outside 0.49 to 0.51
        ],
        meaning=clear_cut,
        use=predictions,
        slack=2e-3,
        barred=NUMPY_ALONE,
        rounds=4,
    ),
    Exercise(
        "project_awkward",
        Model,
        TABLE | {"new": NEW},
        lambda rng: with_new(rng, 10 ** rng.uniform(-1, 2), rng.uniform(0, 100)),
        edges=[
            asked("words", labels=YES_NO),
            asked("integers", features=ROWS.astype(int)),
            asked("years", features=ROWS + 2020, new=NEW + 2020),
            asked("large", features=ROWS * 1e4, new=NEW * 1e4),
            asked(
                "tiny", features=BALANCED[0] / 1e6, labels=BALANCED[1], new=NEW / 1e6
            ),
            asked("own_units", l2=1.0, features=ROWS / 5, new=NEW / 5),
            asked("rare", features=RARE[0], labels=RARE[1], new=NEW + 2),
            asked("outlier", features=OUTLIER[0], labels=OUTLIER[1]),
            asked("overshoot", l2=1.0, features=CURVED, labels=[0, 1] * 3, new=CURVED),
            asked("separable", l2=0.1, labels=1 * (ROWS[:, 0] > 0)),
            asked("constant", l2=1.0, features=ROWS * [1, 0] + 3, new=NEW * [1, 0] + 3),
        ],
        extremes=[TABLE | {"new": [[-1e4], [1e4]]}],
        advice="A new row far from the data overflows exp. See lesson 01's sigmoid.",
        quiet=True,
        use=probabilities,
        slack=2e-3,
        barred=NUMPY_ALONE,
        rounds=6,
    ),
    Exercise(
        "project_refuse",
        Model,
        edge("sound"),
        gentle,
        edges=[
            edge("one_class", labels=0 * LABELS),
            edge("three_classes", labels=np.arange(10) % 3),
            edge("gap", features=np.vstack([[np.nan], ROWS[1:]])),
            edge("no_best_fit", labels=1 * (ROWS[:, 0] > 0)),
            edge("sound", l2=1.0, labels=1 * (ROWS[:, 0] > 0)),
        ],
        use=reply,
        barred=NUMPY_ALONE,
        rounds=4,
    ),
]

REFUSE = "fit should raise a ValueError of your own, which says so."
WORDS = {
    "no_penalty": "This is the fit with no penalty, whatever l2 is.",
    "not_level": "The penalised gradient is not zero at this theta. Check that the "
    "intercept comes first and goes unpenalised, and that the search has settled.",
    "words": "It breaks on labels that are words. The later one, sorted, is positive.",
    "signs": "It breaks on the labels -1 and +1. Turn them into 0 and 1 first.",
    "one_and_two": "It breaks on the labels 1 and 2. Turn them into 0 and 1 first.",
    "one_row": "It breaks on a single new row. Is anything measured on the new rows?",
    "near_half": "It breaks on rows near the boundary. Is your threshold 0.5?",
    "integers": "It breaks on features that are integers. Convert them to floats.",
    "years": "It breaks on a feature that is far from 0, such as a year. That is "
    "lesson 05's trench, and lesson 10 has a way across.",
    "large": "It breaks on a feature in the thousands. No fixed learning rate suits "
    "every unit.",
    "tiny": "It breaks on a feature with tiny values. Its gradient is tiny too, so "
    "does your stopping rule fire too soon?",
    "own_units": "It breaks on a penalty with unscaled features. The penalty applies "
    "to the weights in the features' own units, and it can make the valley sharper.",
    "rare": "It breaks on a rare class, where the loss is nearly flat. Has it settled?",
    "outlier": "It breaks on one far-out row. Can a step of yours raise the loss?",
    "overshoot": "It breaks where the weights grow too large, and the penalty must "
    "pull them back. If you halve steps, does the loss that you compare include it?",
    "separable": "It breaks on separable classes under a weak penalty, which do have "
    "a best fit.",
    "constant": "It breaks on a constant column under a penalty, which does have a "
    "best fit. Is the penalty in your Hessian? Do you divide by a spread of 0?",
    "sound": "These rows have a best fit, so fit should not refuse them.",
    "one_class": f"These labels hold only one class. {REFUSE}",
    "three_classes": f"These labels hold three classes. {REFUSE}",
    "gap": f"These features hold a NaN. {REFUSE}",
    "no_best_fit": f"These classes are separated, and there is no penalty. {REFUSE}",
}
