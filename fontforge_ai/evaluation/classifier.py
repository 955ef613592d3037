"""Linear discriminant analysis: the simple classifier behind the probes and the style accuracy."""

from dataclasses import dataclass
from typing import Self

import numpy as np

SHRINKAGE = 0.01  # of the pooled variance, which keeps unused dimensions from deciding


@dataclass(frozen=True)
class Classifier:
    classes: np.ndarray
    weights: np.ndarray
    offsets: np.ndarray

    @classmethod
    def fitted(cls, features: np.ndarray, labels: np.ndarray) -> Self:
        classes, numbers = np.unique(labels, return_inverse=True)
        means = np.stack([features[numbers == number].mean(0, dtype=float) for number in range(len(classes))])
        scatter = features - means[numbers]
        covariance = scatter.T @ scatter / len(scatter)
        ridge = SHRINKAGE * covariance.diagonal().mean() + 1e-9
        weights = np.linalg.solve(covariance + ridge * np.eye(len(covariance)), means.T)
        return cls(classes, weights, -(means * weights.T).sum(1) / 2)

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return self.classes[(features @ self.weights + self.offsets).argmax(1)]
