"""The collision rule alone."""

import numpy as np
from numpy.typing import ArrayLike

from carom import _core
from carom._errors import InputError
from carom._values import Floats, floats


def collide(
    P: ArrayLike, V1: ArrayLike, V2: ArrayLike, m1: ArrayLike, m2: ArrayLike, restitution: ArrayLike = 1
) -> tuple[Floats, Floats]:
    """The velocities of two disks after they collide. The arguments broadcast against each other.

    >>> collide([1, 0], [1, 0], [0, 0], 1, 1)
    (array([0., 0.]), array([1., 0.]))

    Args:
        P: the vector from centre 1 to centre 2, of shape (..., 2). Only its direction matters.
        V1, V2: the velocities before, of shape (..., 2). Disks that are parting keep them, as
            do those with P = 0.
        m1, m2: the masses, of shape (...). Either may be `math.inf`.
        restitution: from 0 to 1.
    """
    vectors = {name: floats(value, name) for name, value in (("P", P), ("V1", V1), ("V2", V2))}
    scalars = {
        name: floats(value, name) for name, value in (("m1", m1), ("m2", m2), ("restitution", restitution))
    }
    for name, vector in vectors.items():
        if vector.shape[-1:] != (2,):
            raise InputError(f"{name} must have the shape (..., 2), not {vector.shape}.")
    try:
        columns = np.broadcast_arrays(
            *(v[..., axis] for v in vectors.values() for axis in (0, 1)), *scalars.values()
        )
    except ValueError:
        shapes = ", ".join(f"{name} {array.shape}" for name, array in (vectors | scalars).items())
        raise InputError(f"the shapes do not fit together: {shapes}.") from None
    after = _core.collide(np.stack(columns, axis=-1).reshape(-1, 9)).reshape(*columns[0].shape, 2, 2)
    return after[..., 0, :], after[..., 1, :]
