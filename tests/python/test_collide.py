import math
import re

import carom
import numpy as np
import pytest


def test_momentum_is_kept_and_the_closing_speed_is_reversed_and_scaled():
    random = np.random.default_rng(1)
    P, V1, V2 = random.normal(size=(3, 5, 7, 2))
    m1, m2, e = random.uniform(0.1, 1, size=(3, 5, 7))
    W1, W2 = carom.collide(P, V1, V2, m1, m2, e)
    np.testing.assert_allclose(m1[..., None] * (W1 - V1), -m2[..., None] * (W2 - V2), atol=1e-14)
    parting = ((V2 - V1) * P).sum(-1)
    np.testing.assert_allclose(((W2 - W1) * P).sum(-1), np.where(parting < 0, -e, 1) * parting, atol=1e-13)
    np.testing.assert_allclose(((W1 - V1) * P[..., ::-1] * [1, -1]).sum(-1), 0, atol=1e-13)


def test_arguments_broadcast_and_an_infinite_mass_is_a_wall():
    first, second = carom.collide([2, 0], [1, 1], [0, 0], 1, [1, math.inf])
    assert (first.tolist(), second.tolist()) == ([[0, 1], [-1, 1]], [[1, 0], [0, 0]])
    assert carom.collide([1, 0], [1, 0], [0, 0], 1, 1)[0].shape == (2,)


def test_a_pair_with_one_centre_comes_back_unchanged():
    first, second = carom.collide([[0, 0], [1, 0]], [1, 0], [0, 0], 1, 1)
    assert (first.tolist(), second.tolist()) == ([[1, 0], [0, 0]], [[0, 0], [1, 0]])


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"P": [1, 0, 0]}, "P must have the shape (..., 2)"),
        ({"P": [1e-200, 0]}, "size of P"),
        ({"V2": [[0, 0], [math.nan, 0]]}, "pair 1: V2"),
        ({"m1": 0}, "m1"),
        ({"m1": [1, 2], "m2": [1, 2, 3]}, "do not fit together"),
        ({"restitution": 2}, "restitution"),
    ],
)
def test_bad_input_is_refused(changed, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        carom.collide(**{"P": [1, 0], "V1": [1, 0], "V2": [0, 0], "m1": 1, "m2": 1} | changed)
