"""The numbers of the exercises on Euclidean spaces."""

import numpy as np

from planches.plate import Plate

from ...maths.geometry import cosine, gram_schmidt, project


def plate() -> Plate:
    a, b = np.array([1, 2, 2]), np.array([4, 2, 5])
    shadow = project(b, a)
    rows = np.array([[1, 1, 1, 1], [7, 7, 13, 13], [1, 5, 7, 11]])
    process = gram_schmidt(rows)
    known = np.array([0.8, 0.6])
    angles = np.arccos(known)
    extremes = np.array([angles[1] - angles[0], angles.sum()])
    return Plate(
        values={
            "a": a,
            "b": b,
            "dot": a @ b,
            "squares": [a @ a, b @ b],
            "cosine": cosine(a, b),
            "angle": np.degrees(np.arccos(cosine(a, b))),
            "factor": a @ b / (a @ a),
            "shadow": shadow,
            "residual": b - shadow,
            "sides": [shadow @ shadow, (b - shadow) @ (b - shadow)],
            "rows": rows,
            "basis": process.basis,
            "remainders": [step.remainder for step in process.steps],
            "coordinates": rows @ process.basis.T,
            "mean": rows[1].mean(),
            "deviation": rows[1].std(),
            "known": known,
            "angles": np.degrees(angles),
            "extreme_angles": np.degrees(extremes),
            "extreme_correlations": np.cos(extremes),
            "can_vanish": abs(np.cos(extremes[1])) < 1e-10,
        }
    )
