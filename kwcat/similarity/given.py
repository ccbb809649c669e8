"""The space of a user's own vectors or distances."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import TIE_BREAK, Floats, Ints, sample_rows, unit
from kwcat.base.errors import KwcatError
from kwcat.base.lazy import Lazy
from kwcat.similarity.coordinates import LANDMARKS, coordinates
from kwcat.similarity.jiang_conrath import scale_distances
from kwcat.similarity.space import Space
from kwcat.similarity.views import centred

MAX_COORDINATES = 10  # So few features are positions, as from UMAP or PCA, and not directions.


def given_space(
    keywords: Sequence[str], vectors: ArrayLike | None, distances: ArrayLike | None
) -> tuple[Space, Ints]:
    """The space of the keywords, and each one's place in it, or −1 if it is blank.

    The user's numbers have the last word, so only keywords that agree in them too are merged.
    """
    if vectors is not None and distances is not None:
        raise KwcatError("Give either vectors or distances, not both.")
    if vectors is not None:
        matrix = _checked_vectors(vectors, len(keywords))
    else:
        matrix = _checked_distances(distances, len(keywords))
    keys = {
        row: (text, blake2b(matrix[row].tobytes()).digest())
        for row, text in enumerate(keywords)
        if text
    }
    row_of = dict(sorted((key, row) for row, key in keys.items()))
    places = {key: place for place, key in enumerate(row_of)}
    texts, rows = [text for text, _ in row_of], list(row_of.values())
    if vectors is not None:
        space = _vector_space(texts, matrix[rows])
    else:
        space = _distance_space(texts, matrix[np.ix_(rows, rows)])
    return space, np.array([places[keys[row]] if text else -1 for row, text in enumerate(keywords)])


def _checked_vectors(vectors: ArrayLike, count: int) -> Floats:
    matrix = _numbers(vectors, "vectors", np.float32)
    if matrix.ndim != 2 or len(matrix) != count or not matrix.size:
        raise KwcatError(
            f"vectors needs one row for each of {count:,} keywords; got {matrix.shape}."
        )
    if not (finite := np.isfinite(matrix).all(1)).all():
        raise KwcatError(f"Row {finite.argmin()} of vectors has NaN or infinity. Give numbers.")
    return matrix


def _checked_distances(distances: Any, count: int) -> Floats:
    matrix = _numbers(distances, "distances", np.float64)
    if matrix.shape != (count, count):
        raise KwcatError(
            f"distances must be a {count:,} × {count:,} matrix, one row a keyword; got "
            f"{matrix.shape}. SciPy's squareform() expands a condensed one."
        )
    rounding = 1e-5 * np.abs(matrix).max(initial=0, where=np.isfinite(matrix))
    if not (np.abs(matrix.diagonal()) <= rounding).all() or (matrix < -rounding).any():
        raise KwcatError(
            "distances must be 0 on the diagonal and never negative. "
            "If these are similarities, pass 1 − similarities."
        )
    if not np.allclose(matrix, matrix.T, atol=rounding, equal_nan=True):
        raise KwcatError("distances must be symmetric. Pass (d + d.T) / 2.")
    return matrix


def _numbers(values: Any, what: str, dtype: type) -> Floats:
    try:
        return np.asarray(values.toarray() if hasattr(values, "toarray") else values, dtype)
    except (TypeError, ValueError) as error:
        raise KwcatError(f"{what} must be a matrix of numbers: {error}") from error


def _vector_space(texts: list[str], vectors: Floats) -> Space:
    if vectors.shape[1] <= MAX_COORDINATES:
        lifted, distances = _on_sphere(vectors), Lazy(_euclidean, vectors)
        return Space(texts, lifted, lifted, vectors, distances=distances)
    meanings = unit(vectors)
    return Space(texts, meanings, centred(meanings), meanings)


def _distance_space(texts: list[str], distances: Floats) -> Space:
    scaled = scale_distances(np.maximum(np.maximum(distances, distances.T), 0))
    np.fill_diagonal(scaled, 0)
    landmarks = sample_rows(len(texts), 2 * LANDMARKS)
    points = coordinates(-0.5 * scaled[:, landmarks] ** 2, landmarks, centred=True)
    meanings = unit(coordinates(1 - scaled[:, landmarks], landmarks, centred=False))
    scaled[~np.isfinite(distances)] += TIE_BREAK  # Beyond the farthest pair that has a distance.
    return Space(texts, meanings, _on_sphere(points), points, distances=scaled.view)


def _euclidean(points: Floats) -> Floats:
    from scipy.spatial.distance import pdist, squareform

    return squareform(scale_distances(pdist(points)))


def _on_sphere(points: Floats) -> Floats:
    """Unit vectors that keep near points near, by inverse stereographic projection.

    Directions alone would join any two groups that lie in line with the centre.
    """
    shifted = points - points.mean(0, dtype=float)
    shifted /= np.sqrt((shifted**2).sum(1).mean()) or 1
    squares = (shifted**2).sum(1, keepdims=True)
    return unit(np.hstack([2 * shifted, squares - 1], dtype=np.float32))
