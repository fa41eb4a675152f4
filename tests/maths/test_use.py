"""The derivations of lessons 15 to 17: building, reporting and networks."""

import itertools

import sympy as sp
from sympy import Rational, tanh

from tests.maths.steps import equal, in_numbers, row_loss, section, sigma


def odds(p):
    return p / (1 - p)


@section("15", "Residuals, raw and binned", r"\frac{1}{k}\sqrt{\sum h\,(1-h)}")
def test_the_standard_error_of_a_bins_mean():
    hs, variance = sp.symbols("h:3"), 0
    for ys in itertools.product([0, 1], repeat=3):
        pairs = [*zip(hs, ys, strict=True)]
        chance = sp.prod(h if y else 1 - h for h, y in pairs)
        variance += chance * (sum(y - h for h, y in pairs) / 3) ** 2
    equal(variance, sum(h * (1 - h) for h in hs) / 3**2)


@section(
    "15",
    "When one effect depends on another",
    r"\theta_f f + (\theta_d + \theta_{fd} f)\,d",
    r"$-0.556 + 2 \times 0.282$",
)
def test_an_interaction_changes_the_slope_and_the_gap():
    f, d, t_f, t_d, t_fd = sp.symbols("f d t_f t_d t_fd")
    score = t_f * f + t_d * d + t_fd * f * d
    equal(score.diff(d), t_d + t_fd * f)
    equal(score.diff(f).subs(d, sp.log(Rational(5, 20), 2)), t_f - 2 * t_fd)


@section("16", "A probability, with a band", r"&= x^\top V x")
def test_the_variance_of_a_score():
    x, errors = sp.Matrix(sp.symbols("x:2")), sp.Matrix(3, 2, sp.symbols("e:6"))
    V = errors.T * errors / 3  # the means over three studies
    equal(sum(e**2 for e in errors * x) / 3, (x.T * V * x)[0])


@section("16", "Why an odds ratio moves", r"\frac73 \div \frac37 = 5.4")
def test_an_odds_ratio_does_not_collapse():
    low, middle, high = (Rational(k, 10) for k in (1, 5, 9))
    assert odds(middle) / odds(low) == odds(high) / odds(middle) == 9
    assert odds((middle + high) / 2) / odds((low + middle) / 2) == Rational(49, 9)


@section(
    "16",
    "Does it work for everyone?",
    r"\frac{p}{1-p} \times \frac{\text{sensitivity}}{\text{false-positive rate}}",
)
def test_three_rates_fix_the_base_rate():
    tp, fp, tn, fn = sp.symbols("tp fp tn fn", positive=True)
    p = (tp + fn) / (tp + fp + tn + fn)
    equal(odds(tp / (tp + fp)), odds(p) * (tp / (tp + fn)) / (fp / (fp + tn)))


@section(
    "17",
    "Backpropagation",
    r"&= (h - y)\,\theta_k\,(1 - a_k^2)\,x_j",
    r"$4s(1-s)$",
    r"-0.4 \times -3 \times 0.75 = 0.9",
)
def test_the_gradients_of_both_layers():
    w, b, x, t0, t1, y, u = sp.symbols("w b x t0 t1 y u", real=True)
    a = tanh(b + w * x)
    h = sigma(t0 + t1 * a)
    in_numbers(tanh(u), 2 * sigma(2 * u) - 1)
    in_numbers(tanh(u).diff(u), 4 * sigma(2 * u) * (1 - sigma(2 * u)))
    in_numbers(row_loss(h, y).diff(t1), (h - y) * a)
    in_numbers(row_loss(h, y).diff(w), (h - y) * t1 * (1 - a**2) * x)
