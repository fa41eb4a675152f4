"""The derivations of lessons 04 to 07: gradients, steps and decisions."""

import numpy as np
import sympy as sp
from sympy import exp

import lrlib
from lrlib import gradient
from tests.lessons.reading import LESSONS, prose
from tests.maths import test_extensions, test_model, test_trust, test_use
from tests.maths.steps import equal, in_numbers, row_loss, section, sigma, softplus
from tests.maths.table import H, J, M, X, Y, theta, v

z, y, t, s = sp.symbols("z y t s", real=True)
h, alpha, c, g, L, lam = sp.symbols("h alpha c g L lambda", positive=True)


@section(
    "04",
    "The slope of the sigmoid",
    r"-(1+e^{-z})^{-2}\cdot(-e^{-z})",
    r"\frac{1}{1+e^{-z}}\cdot\frac{e^{-z}}{1+e^{-z}}",
    r"\sigma(z)\,\big(1-\sigma(z)\big)",
)
def test_the_slope_of_the_sigmoid():
    e = exp(-z)
    equal(
        sigma(z).diff(z),
        -((1 + e) ** -2) * -e,
        1 / (1 + e) * e / (1 + e),
        sigma(z) * (1 - sigma(z)),
    )
    equal(sp.Rational(1, 4) - h * (1 - h), (h - sp.S.Half) ** 2)  # so at most a quarter


@section(
    "04",
    "The chain rule, link by link",
    r"-\frac{y}{h} + \frac{1-y}{1-h}",
    r"\frac{-y(1-h) + (1-y)h}{h(1-h)} = \frac{h-y}{h(1-h)}",
    r"\frac1m\sum_{i=1}^m (h_i - y_i)\,X_{ij}",
)
def test_the_chain_rule():
    equal(
        row_loss(h, y).diff(h),
        -y / h + (1 - y) / (1 - h),
        (-y * (1 - h) + (1 - y) * h) / (h * (1 - h)),
        (h - y) / (h * (1 - h)),
    )
    equal(row_loss(sigma(t * s + z), y).diff(t), (sigma(t * s + z) - y) * s)
    p = sigma(z)
    equal(((p - y) ** 2).diff(z), 2 * (p - y) * p * (1 - p))  # squared error keeps it


@section("04", "From a loop to one line", r"\nabla J = \frac1m\,X^\top(h-y)")
def test_the_matrix_form():
    in_numbers(sp.Matrix([J.diff(p) for p in theta]), X.T @ (H - Y) / M)


@section("04", "The gradient points uphill", r"s\,\nabla J^\top v", r"g\cos(A - B)")
def test_the_steepest_direction():
    moved = J.subs(dict(zip(theta, theta + s * v, strict=True)), simultaneous=True)
    in_numbers(moved.diff(s).subs(s, 0), (X.T @ (H - Y) / M).dot(v))
    slope = g * sp.Matrix([sp.cos(t), sp.sin(t)])
    equal(slope.dot([sp.cos(z), sp.sin(z)]), g * sp.cos(t - z))


@section("04", "Check it with finite differences", r"{2\varepsilon}", "a hundred times")
def test_the_central_difference_errs_by_eps_squared():
    a = sp.symbols("a:5")
    f = sum(coefficient * t**power for power, coefficient in enumerate(a))
    equal((f.subs(t, s) - f.subs(t, -s)) / (2 * s), a[1] + a[3] * s**2)


@section(
    "04",
    "Why there is no false minimum",
    r"\frac1m\sum_{i=1}^m h_i(1-h_i)\,X_{ij}X_{ik}",
    r"\frac1m\sum_i h_i(1-h_i)\,(v^\top X_i)^2",
)
def test_the_hessian_and_convexity():
    weights = [p * (1 - p) for p in H]
    hessian = X.T @ sp.diag(*weights) @ X / M
    in_numbers(sp.hessian(J, theta), hessian)
    moved = J.subs(dict(zip(theta, theta + s * v, strict=True)), simultaneous=True)
    squares = sum(w * along**2 for w, along in zip(weights, X @ v, strict=True)) / M
    in_numbers(moved.diff(s, 2).subs(s, 0), (v.T @ hessian @ v)[0], squares)


@section(
    "05",
    "The safe step",
    r"(1 - \alpha c)\,\theta",
    r"\frac{1}{4m} \sum_i (v^\top X_i)^2",
    r"-gs + \tfrac12 L s^2 \;=\; -\alpha g^2 \left(1 - \tfrac12 \alpha L\right)",
)
def test_the_safe_step():
    equal(t - alpha * (c * t**2 / 2).diff(t), (1 - alpha * c) * t)
    equal((v.T @ X.T @ X @ v)[0], sum(along**2 for along in X @ v))
    change = sp.integrate(-g + L * t, (t, 0, s))
    equal(change, -g * s + L * s**2 / 2)
    equal(change.subs(s, alpha * g), -alpha * g**2 * (1 - alpha * L / 2))
    assert sp.solve(1 - alpha * L / 2, alpha) == [2 / L]
    table = lrlib.datasets.challenger().X
    angles = np.linspace(0, np.pi, 20_001)
    ceilings = np.mean((table @ [np.cos(angles), np.sin(angles)]) ** 2, axis=0) / 4
    np.testing.assert_allclose(2 / ceilings.max(), lrlib.safe_step(table), rtol=1e-6)


@section("05", "Why scaling matters", "10,000 times more slowly")
def test_a_column_of_one_hundredth():
    def move_in_z(column):
        return column * row_loss(sigma(column * t + z), y).diff(t).subs(t, 0)

    equal(move_in_z(1), 10_000 * move_in_z(sp.Rational(1, 100)))


@section("06", "Every threshold at once", "outranks a random benign one")
def test_the_area_is_the_chance_of_outranking():
    rng = np.random.default_rng(0)
    for _ in range(10):
        h, y = rng.random(30), rng.permutation(30) < 11
        sweep = [1, *np.sort(h)[::-1]]
        counts = np.array(
            [lrlib.confusion_counts(y, lrlib.classify(h, t)) for t in sweep]
        )
        alarms, recall = (counts[:, :, 1] / counts.sum(axis=2)).T
        pairs = h[y][:, None] > h[~y]
        np.testing.assert_allclose(np.trapezoid(recall, alarms), pairs.mean())


@section(
    "06",
    "Let the costs choose",
    r"(1-h)\,c_{FP} &\le h\,c_{FN}",
    r"c_{FP} &\le h\,(c_{FP} + c_{FN})",
    r"h &\ge \frac{c_{FP}}{c_{FP} + c_{FN}}",
)
def test_the_threshold_from_costs():
    fp, fn = sp.symbols("fp fn", positive=True)
    equal(h * fn - (1 - h) * fp, h * (fp + fn) - fp, (fp + fn) * (h - fp / (fp + fn)))


@section(
    "07",
    "Too easy to fit",
    r"J(\theta) + \frac{\lambda}{2m}\sum_{j=1}^n \theta_j^2",
    r"\frac{\partial J}{\partial\theta_j} + \frac{\lambda}{m}\,\theta_j",
)
def test_separation_and_the_penalty():
    right_row = softplus(-c * g)  # a row on the right side by g, with theta scaled by c
    assert right_row.diff(c).is_negative
    assert sp.limit(right_row, c, sp.oo) == 0
    penalty = lam / (2 * M) * theta[1] ** 2
    assert [penalty.diff(p) for p in theta] == [0, lam / M * theta[1]]


@section("07", "From three answers to one", r"p_k = \frac{h_k}{h_0 + h_1 + h_2}")
def test_normalising_keeps_the_order():
    hs = sp.symbols("h:3", positive=True)
    p = [each / sum(hs) for each in hs]
    equal(sum(p), 1)
    assert sp.simplify((p[0] - p[1]) / (hs[0] - hs[1])).is_positive


@section("04", "The chain rule, link by link", "their mean, $-0.5$", "= -0.25$")
def test_the_gradient_by_hand():
    assert gradient([0, 0], [[1, 2], [1, -1]], [1, 1]).tolist() == [-0.5, -0.25]


@section("05", "The safe step", "= 3 + 2v_0v_1", "−4, 2, −1", "−16, 32, −64")
def test_the_small_hessian_and_the_three_rates():
    way = sp.Matrix([sp.cos(t), sp.sin(t)])
    equal(way.dot(sp.Matrix([[3, 1], [1, 3]]) @ way), 3 + 2 * way[0] * way[1])
    paths = [[8 * (1 - 4 * rate) ** k for k in (1, 2, 3)] for rate in (0.375, 0.75)]
    assert paths == [[-4, 2, -1], [-16, 32, -64]]


def test_every_section_with_a_chain_of_steps_is_checked():
    tests = [
        *vars(test_model).values(),
        *vars(test_extensions).values(),
        *vars(test_trust).values(),
        *vars(test_use).values(),
        *globals().values(),
    ]
    checked = {test.section for test in tests if hasattr(test, "section")}
    for path in LESSONS:
        for part in prose(path).split("\n## ")[1:]:
            if r"\begin{aligned}" in part:
                assert (path.name[:2], part.partition("\n")[0]) in checked
