"""The kinds pca and kpca in scikit-learn, after the same scaling of columns."""

from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import PCA, KernelPCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from ..inputs import Array


def pca(latent_dim: int, solver: str = "auto") -> Pipeline:
    return make_pipeline(StandardScaler(), PCA(latent_dim, svd_solver=solver))


def score(fitted: KernelPCA, held: Array) -> float:
    return -float(np.linalg.norm(fitted.inverse_transform(fitted.transform(held)) - held, axis=1).mean())


def kpca(latent_dim: int, gammas: Sequence[float], ridges: Sequence[float]) -> Pipeline:
    """With several values, it searches them over five folds."""
    kernel = KernelPCA(latent_dim, kernel="rbf", gamma=gammas[0], alpha=ridges[0], fit_inverse_transform=True)
    if len(gammas) * len(ridges) > 1:
        kernel = GridSearchCV(kernel, {"gamma": gammas, "alpha": ridges}, scoring=score, cv=5)
    return make_pipeline(StandardScaler(), kernel)
