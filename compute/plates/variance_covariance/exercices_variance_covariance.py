"""The numbers of the exercises on variance and covariance."""

import numpy as np

from planches.plate import Plate

from ...maths.scaling import centre, correlation, covariance


def plate() -> Plate:
    grades, gain, bonus = np.array([2.0, 6, 7, 9, 11]), 1.5, 2
    raised = gain * grades + bonus
    table = np.array([[1.0, 2, 3, 4, 5], [8, 6, 12, 10, 14]]).T
    in_minutes = table * [60, 1]
    x = np.arange(-2.0, 3)
    parabola = np.column_stack([x, x**2])
    return Plate(
        values={
            "marks": grades,
            "gain": gain,
            "bonus": bonus,
            "mean": grades.mean(),
            "squares": (grades - grades.mean()) ** 2,
            "variance": grades.var(),
            "deviation": grades.std(),
            "raised_variance": raised.var(),
            "raised_deviation": raised.std(),
            "hours": table[:, 0],
            "scores": table[:, 1],
            "means": table.mean(axis=0),
            "products": centre(table).values.prod(axis=1),
            "variances": table.var(axis=0),
            "covariance": covariance(table)[0, 1],
            "correlation": correlation(table)[0, 1],
            "minutes_covariance": covariance(in_minutes)[0, 1],
            "minutes_correlation": correlation(in_minutes)[0, 1],
            "x": x,
            "parabola_mean": np.mean(x**2),
            "parabola_products": centre(parabola).values.prod(axis=1),
            "parabola_is_uncorrelated": abs(correlation(parabola)[0, 1]) < 1e-12,
            "half_correlation": correlation(parabola[x >= 0])[0, 1],
        }
    )
