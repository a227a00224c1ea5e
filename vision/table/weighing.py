"""Least squares for when it is not known how far each measurement can be trusted.

Each row of `spreads` is one account of the standard deviations: the anchors lie flat, say, or they curl.
Every account is fitted, and counts by how well it explains what was seen. So clean data gets a tight
answer and rough data a wide one, with no threshold between them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats

NUDGE = 1e-5
SETTLED = 0.05
"""A step of less than this many standard deviations ends the search."""
ALONG_A_LINE = 0.65
"""The share of its variance that gives an error along one line the 95% bound of a round one."""
Misses = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Estimate:
    values: Floats
    covariance: Floats
    shares: Floats
    """How likely each account is. They add up to 1."""


def slopes_of(function: Misses, values: Floats, here: Floats) -> Floats:
    """How each result changes with each value, given the results `here`."""
    nudged: Floats = np.array([function(values + nudge) - here for nudge in NUDGE * np.eye(len(values))])
    return nudged.T / NUDGE


def weigh(misses: Misses, start: Floats, spreads: Floats, odds: Floats, rounds: int = 12) -> Estimate:
    """The values that bring `misses` nearest to zero. `odds` favour each account before anything is seen."""
    values, here = start, misses(start)
    for _ in range(rounds):
        step, covariance, shares = _step(here, slopes_of(misses, values, here), spreads, odds)
        if (np.abs(step) < SETTLED * np.sqrt(np.diag(covariance))).all():
            return Estimate(values + step, covariance, shares)
        trust = shares @ spreads**-2.0
        for length in (1, 0.5, 0.2, 0.05):
            there = misses(values + length * step)
            # Accounts that disagree have no one cost, so a step may raise this one a little.
            if trust @ there**2 < 1.5 * trust @ here**2:
                values, here = values + length * step, there
                break
        else:
            break
    return Estimate(values, covariance, shares)


def _step(misses: Floats, slopes: Floats, spreads: Floats, odds: Floats) -> tuple[Floats, Floats, Floats]:
    count = slopes.shape[1]
    trust = spreads**-2.0
    pairs = (slopes[:, :, None] * slopes[:, None, :]).reshape(len(slopes), -1)
    normal = (trust @ pairs).reshape(-1, count, count) + 1e-6 * np.eye(count)
    covariances = np.linalg.inv(normal)
    steps = -(covariances @ ((trust * misses) @ slopes)[..., None])[..., 0]
    unexplained = (trust * (misses + steps @ slopes.T) ** 2).sum(axis=1)
    evidence = np.log(odds) - np.log(spreads).sum(axis=1) - (unexplained + np.linalg.slogdet(normal)[1]) / 2
    shares = np.exp(evidence - evidence.max())
    shares /= shares.sum()
    step = shares @ steps
    apart = steps - step
    return step, np.tensordot(shares, covariances, 1) + (shares * apart.T) @ apart, shares


def round_variance(slopes: Floats, covariance: Floats) -> Floats:
    """For points with `slopes` as (point, axis, value): the variance of a round error that is as wide."""
    variance: Floats = ALONG_A_LINE * ((slopes @ covariance) * slopes).sum(axis=(1, 2))
    return variance
