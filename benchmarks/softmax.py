"""Fit the weights that trafilatura_dates.ranking.scoring adds up, with the same arithmetic."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from trafilatura_dates.ranking.confidence import CLAIM


class Option(NamedTuple):
    """The witnesses that one source has for one answer. Only the best of them counts."""

    witnesses: list[list[str]]
    right: bool


class Example(NamedTuple):
    options: list[Option]  # "no date" among them
    weight: float
    site: str


def fit(
    examples: list[Example], prior: dict[str, float], strength: float, noise: float, least_sites: int
) -> dict[str, float]:
    """Maximise the likelihood of the right answers, with each weight drawn towards its prior.

    `noise` is the share of labels taken to be wrong, so that no one page can pull hard.
    """
    sites: dict[str, set[str]] = {}
    for example in examples:
        for option in example.options:
            for signs in option.witnesses:
                for sign in signs:
                    sites.setdefault(sign, set()).add(example.site)
    names = sorted(sign for sign in sites if len(sites[sign]) >= least_sites or sign in prior)
    columns = {name: index for index, name in enumerate(names)}
    indices, rows, option_starts, example_starts, right = [], [0], [], [], []
    for example in examples:
        example_starts.append(len(option_starts))
        for option in example.options:
            option_starts.append(len(rows) - 1)
            right.append(option.right)
            for signs in option.witnesses:
                indices += [columns[sign] for sign in signs if sign in columns]
                rows.append(len(indices))
    matrix = csr_matrix((np.ones(len(indices)), indices, rows), shape=(len(rows) - 1, len(names)))
    option_of = np.repeat(np.arange(len(option_starts)), np.diff([*option_starts, matrix.shape[0]]))
    sizes = np.diff([*example_starts, len(option_starts)])
    example_of = np.repeat(np.arange(len(examples)), sizes)
    right, weights = np.array(right), np.array([example.weight for example in examples])
    centre = np.array([prior.get(name, 0.0) for name in names], dtype=float)

    def loss(values):
        scores = matrix @ values
        best = np.maximum.reduceat(scores, option_starts)
        masses = np.exp(best - np.maximum.reduceat(best, example_starts)[example_of])
        shares = masses / np.add.reduceat(masses, example_starts)[example_of]
        chance = np.add.reduceat(shares * right, example_starts)
        likelihood = (1 - noise) * chance + noise / sizes
        pull = (weights * (1 - noise) / likelihood)[example_of] * shares * (chance[example_of] - right)
        is_best = scores == best[option_of]
        ties = np.add.reduceat(is_best.astype(float), option_starts)
        gradient = matrix.T @ (is_best * (pull / ties)[option_of])
        away = values - centre
        return -weights @ np.log(likelihood) + strength / 2 * away @ away, gradient + strength * away

    result = minimize(loss, centre, jac=True, method="L-BFGS-B", options={"maxiter": 120})
    return {name: round(float(value), 2) for name, value in zip(names, result.x, strict=True) if abs(value) >= 0.03}


def fit_calibration(
    outcomes: list[tuple[dict[str, float], bool]], prior: dict[str, float], strength: float
) -> dict[str, float]:
    """Fit the product of two logistic curves, as in trafilatura_dates.ranking.confidence."""
    names = sorted({name for inputs, _ in outcomes for name in inputs})
    matrix = np.array([[inputs.get(name, 0.0) for name in names] for inputs, _ in outcomes])
    of_claim = np.array([name.startswith(CLAIM) for name in names])
    halves = matrix * ~of_claim, matrix * of_claim
    right = np.array([right for _, right in outcomes], dtype=float)
    centre = np.array([prior.get(name, 0.0) for name in names])

    def loss(values):
        first, second = (expit(half @ values) for half in halves)
        chance, away = np.clip(first * second, 1e-9, 1 - 1e-9), values - centre
        value = -right @ np.log(chance) - (1 - right) @ np.log(1 - chance) + strength / 2 * away @ away
        pull = (chance - right) / (1 - chance)
        return value, halves[0].T @ (pull * (1 - first)) + halves[1].T @ (pull * (1 - second)) + strength * away

    result = minimize(loss, centre, jac=True, method="L-BFGS-B")
    return {name: round(float(value), 2) for name, value in zip(names, result.x, strict=True)}
