"""The course's data. None of it needs a network connection."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from pandas import DataFrame
from sklearn import datasets
from sklearn.model_selection import train_test_split

from lrlib.core.arrays import Array, Integers
from lrlib.core.features import add_intercept, standardize


@dataclass(frozen=True)
class Dataset:
    """Features without a column of ones, labels, and names for a picture's axes."""

    features: Array
    y: Integers
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]

    @property
    def X(self) -> Array:
        """The features behind a column of ones."""
        return add_intercept(self.features)

    def standardized(self) -> "Dataset":
        """The same rows, each feature in standard deviations from its mean."""
        names = [name.partition(" (")[0] for name in self.feature_names]
        return replace(
            self,
            features=standardize(self.features, self.features),
            feature_names=tuple(f"{name} (standard deviations)" for name in names),
        )

    def rows(self, chosen: ArrayLike) -> "Dataset":
        """Only the chosen rows."""
        index = np.asarray(chosen)
        return replace(self, features=self.features[index], y=self.y[index])

    def against_rest(self, k: int) -> "Dataset":
        """The same rows, with class k as 1 and every other class as 0."""
        names = ("the rest", self.class_names[k])
        return replace(self, y=(self.y == k).astype(int), class_names=names)

    def __repr__(self) -> str:
        counts = zip(np.bincount(self.y), self.class_names, strict=False)
        classes = ", ".join(f"{count} {name}" for count, name in counts)
        return f"{len(self.y)} rows ({classes}) of {', '.join(self.feature_names)}"


def challenger() -> Dataset:
    """The 23 shuttle flights before Challenger whose O-rings could be inspected.

    From Dalal, Fowlkes and Hoadley (1989), Journal of the American Statistical
    Association 84, 945-957.
    """
    damaged = [53, 57, 58, 63, 70, 70, 75]
    intact = [66, 67, 67, 67, 68, 69, 70, 70, 72, 73, 75, 76, 76, 78, 79, 81]
    return Dataset(
        np.array(damaged + intact, dtype=float)[:, None],
        np.repeat([1, 0], [len(damaged), len(intact)]),
        ("launch temperature (°F)",),
        ("no damage", "damage"),
    )


def tumours(*features: str) -> Dataset:
    """569 breast tumours, with malignant as 1 (scikit-learn codes benign as 1).

    Name the features you want, such as "mean radius", or none for all 30. From
    Wolberg, Street and Mangasarian's Wisconsin Diagnostic Breast Cancer data.
    """
    data = datasets.load_breast_cancer()
    names = [str(name) for name in data.feature_names]
    columns = positions(features, names)
    return Dataset(
        data.data[:, columns],
        1 - data.target,
        tuple(f"{names[j]} (image units)" for j in columns),
        ("benign", "malignant"),
    )


def iris(*features: str) -> Dataset:
    """150 irises of three species, measured by Anderson and published by Fisher.

    Name the features you want, such as "petal length", or none for all four.
    """
    data = datasets.load_iris()
    columns = positions(features, [n.removesuffix(" (cm)") for n in data.feature_names])
    return Dataset(
        data.data[:, columns],
        data.target,
        tuple(data.feature_names[j] for j in columns),
        tuple(str(name) for name in data.target_names),
    )


def digits() -> Dataset:
    """1,797 handwritten digits of 8 by 8 pixels, each pixel's ink from 0 to 1.

    From Alpaydin and Kaynak's Optical Recognition of Handwritten Digits data.
    """
    data = datasets.load_digits()
    names = tuple(data.feature_names), tuple("0123456789")
    return Dataset(data.data / 16, data.target, *names)


def kidney_stones() -> Dataset:
    """700 operations for kidney stones, and whether each succeeded.

    From Charig, Webb, Payne and Wickham (1986), British Medical Journal 292, 879-882.
    """
    groups = {
        (0, 0): (81, 87),
        (0, 1): (192, 263),
        (1, 0): (234, 270),
        (1, 1): (55, 80),
    }
    features = [group for group, (_, size) in groups.items() for _ in range(size)]
    y = [i < successes for successes, size in groups.values() for i in range(size)]
    names = ("keyhole", "large stone"), ("failure", "success")
    return Dataset(np.array(features, dtype=float), np.array(y, dtype=int), *names)


def smokers() -> DataFrame:
    """1,629 American smokers, examined from 1971 and asked again in 1982.

    `quit` is 1 if they had stopped by then, and `died` if they died in 1983-92. `age`
    and `cigarettes` (a day) are from the first visit. From NHEFS, a public study by the
    US National Center for Health Statistics, as prepared by Hernán and Robins.
    """
    from causaldata import nhefs

    names = {"qsmk": "quit", "age": "age", "sex": "female"}
    names |= {"smokeintensity": "cigarettes", "death": "died"}
    table: DataFrame = nhefs.load_pandas().data[list(names)]
    return table.astype(int).rename(columns=names)


def insured() -> DataFrame:
    """20,190 years of people's lives, and whether each included a visit to a doctor.

    `coinsurance` is the percentage of each bill that the person paid, and `deductible`
    marks one kind of plan. `diseases` is an index of chronic illness, and `health` is
    self-rated. From the RAND Health Insurance Experiment (public domain), as prepared
    by Cameron and Trivedi.
    """
    from statsmodels.datasets import randhie

    raw: DataFrame = randhie.load_pandas().data
    ratings = [raw[name] == 1 for name in ("hlthg", "hlthf", "hlthp")]
    return raw[[]].assign(
        saw_doctor=(raw["mdvis"] > 0).astype(int),
        coinsurance=np.expm1(raw["lncoins"]).round().astype(int),
        deductible=raw["idp"].astype(int),
        diseases=raw["disea"].round(1),
        health=np.select(ratings, ["good", "fair", "poor"], "excellent"),
    )


def two_clouds() -> tuple[Dataset, Dataset, Array]:
    """Made-up points: 80 to train on, 20 to test on, and a random starting theta."""
    random = np.random.RandomState(3)  # one stream, so the order of draws matters
    points, y = datasets.make_classification(
        n_features=2, n_redundant=0, n_clusters_per_class=1, random_state=random
    )
    parts = train_test_split(points, y, test_size=0.2, random_state=random)
    names = ("x₁ (no unit)", "x₂ (no unit)"), ("class 0", "class 1")
    train = Dataset(parts[0], parts[2], *names)
    test = Dataset(parts[1], parts[3], *names)
    return train, test, np.roll(random.rand(3), 1)  # the last draw is the intercept


def positions(wanted: tuple[str, ...], names: list[str]) -> list[int]:
    """The columns of the wanted features, or all columns if none is named."""
    for name in wanted:
        if name not in names:
            raise ValueError(f"There is no feature {name!r}. Choose from {names}.")
    return [names.index(name) for name in wanted or names]
