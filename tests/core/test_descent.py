import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from lrlib import Status, descend, gradient_descent, safe_step, verdict
from tests.core.problems import problems


def on_a_parabola(alpha, steps=20, slope=lambda t: t, start=8.0):
    return gradient_descent(lambda t: t @ t / 2, slope, [start], alpha, steps)


@pytest.mark.parametrize(
    ("start", "words"),
    [([0.0], "one parameter per column"), ([0, np.nan], r"start\[1\] is nan")],
)
def test_descend_names_what_is_wrong_with_a_start(start, words):
    with pytest.raises(ValueError, match=words):
        descend([[1, 0], [1, 1]], [0, 1], 0.1, 5, start=start)


def test_the_path_and_losses_include_the_start():
    run = on_a_parabola(0.5, steps=3)
    assert run.path.tolist() == [[8], [4], [2], [1]]
    assert run.losses.tolist() == [32, 8, 2, 0.5]
    assert (run.steps, run.theta.tolist()) == (3, [1])


@pytest.mark.parametrize(
    ("run", "status", "words"),
    [
        (on_a_parabola(0.01), Status.UNFINISHED, "Too slow"),
        (on_a_parabola(0.01, steps=0), Status.UNFINISHED, "Just started"),
        (on_a_parabola(10), Status.OSCILLATING, "Blowing up"),
        (on_a_parabola(0.3), Status.UNFINISHED, "Nearly there"),
        (on_a_parabola(1, steps=1), Status.CONVERGED, "Converged"),
        (on_a_parabola(1.7), Status.UNFINISHED, "Nearly there"),
        (on_a_parabola(1.7, steps=2), Status.UNFINISHED, "Overshot"),
        (on_a_parabola(3, steps=1), Status.UNFINISHED, "Overshot"),
        (on_a_parabola(2, start=0.01), Status.OSCILLATING, "Zigzagging"),
        (on_a_parabola(2), Status.OSCILLATING, "Oscillating"),
        (on_a_parabola(2.1), Status.OSCILLATING, "Oscillating"),
        (on_a_parabola(1000, steps=500), Status.BLEW_UP, "Blew up"),
        (on_a_parabola(0.1, slope=lambda t: t * np.nan), Status.BLEW_UP, "Blew up"),
        (on_a_parabola(0.1, slope=lambda t: -t), Status.CLIMBING, "Climbing"),
        (on_a_parabola(1, slope=lambda t: t - 3), Status.CONVERGED, "Stopped short"),
    ],
)
def test_each_ending_has_its_status_and_verdict(run, status, words):
    assert run.status is status
    assert verdict(run, lowest=0).startswith(words)
    assert np.isfinite(run.losses).all()


@pytest.mark.parametrize(
    ("slope", "cause"),
    [(lambda t: None, "returned nothing"), (lambda t: t[:, None], r"shape \(1, 1\)")],
)
def test_a_malformed_gradient_is_named(slope, cause):
    with pytest.raises(ValueError, match=cause):
        on_a_parabola(0.1, slope=slope)


def test_a_gradient_that_scribbles_on_theta_cannot_spoil_the_path():
    def scribbler(theta):
        slope, theta[:] = theta.copy(), 0
        return slope

    assert_allclose(on_a_parabola(0.5, slope=scribbler).path, on_a_parabola(0.5).path)


@given(problems())
def test_a_safe_step_never_raises_the_loss(problem):
    theta, X, y = problem
    run = descend(X, y, 0.999 * safe_step(X), 30, start=theta)
    assert np.diff(run.losses).max(initial=0) <= 1e-14


@given(problems())
def test_a_huge_step_leaves_the_loss_finite(problem):
    _, X, y = problem
    run = descend(X, y, 1000, 30)
    assert run.status is not Status.BLEW_UP
    assert np.isfinite(run.losses).all()
