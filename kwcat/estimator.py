"""kwcat as a scikit-learn estimator."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from kwcat.api import categorize
from kwcat.assignment.placing import check_threshold, sort_into, with_settings
from kwcat.assignment.sorter import Sorter
from kwcat.base.arrays import UNPLACED, Floats, Ints
from kwcat.base.options import Chat, Namer, Options
from kwcat.inputs.table import as_table, as_texts


class KeywordCategorizer(ClusterMixin, TransformerMixin, BaseEstimator):
    """Find categories in `fit`, and sort keywords into them in `predict`.

    The parameters are those of `kwcat.categorize`, and the `threshold` of `Categories.assign`.
    `X` is a list of texts or a table with one column. `fit` sets `labels_`, `names_` (by label)
    and `categories_`, the result. Only `fit` asks the `llm`.
    """

    def __init__(
        self,
        k: int | None = None,
        *,
        min_k: int | None = None,
        max_k: int | None = None,
        detail: str = Options.detail,
        index: str = Options.index,
        algorithm: str = Options.algorithm,
        seed: int = Options.seed,
        similarity: str = Options.similarity,
        model: Any = None,
        ic: str = Options.ic,
        language: str = Options.language,
        device: str = Options.device,
        cache: bool = Options.cache,
        documents: bool = Options.documents,
        namer: Namer | None = None,
        threshold: float | None = None,
        llm: Chat | None = None,
        llm_budget: int | None = None,
        by: str | None = None,
    ) -> None:
        self.k = k
        self.min_k = min_k
        self.max_k = max_k
        self.detail = detail
        self.index = index
        self.algorithm = algorithm
        self.seed = seed
        self.similarity = similarity
        self.model = model
        self.ic = ic
        self.language = language
        self.device = device
        self.cache = cache
        self.documents = documents
        self.namer = namer
        self.threshold = threshold
        self.llm = llm
        self.llm_budget = llm_budget
        self.by = by

    def fit(self, X: Any, y: Any = None) -> "KeywordCategorizer":
        """Group the keywords. `y` is ignored."""
        settings = self.get_params(deep=False)
        check_threshold(settings.pop("threshold"))
        self.categories_ = categorize(_texts(X), **settings)
        self.labels_, self.names_ = self.categories_.labels, self.categories_.names
        self._sorter = Sorter.of(self.categories_, with_settings(self.categories_.options, {}))
        return self

    def predict(self, X: Any) -> Ints:
        """Each keyword's label, or −1 if it fits nowhere. It does not depend on the other rows."""
        check_is_fitted(self)
        check_threshold(self.threshold)
        if not any(keywords := _texts(X)):
            return np.full(len(keywords), UNPLACED)
        table = as_table(keywords, documents=self.documents)
        return sort_into(self.categories_, table, self._sorter, self.threshold, True).labels

    def transform(self, X: Any) -> Floats:
        """Keywords × categories, from 0 to 1: the scores by which new keywords are placed."""
        check_is_fitted(self)
        keywords = _texts(X)
        filled = [row for row, keyword in enumerate(keywords) if keyword]
        scores = np.zeros((len(keywords), len(self.names_)), np.float32)
        if filled:
            table = as_table([keywords[row] for row in filled], documents=self.documents)
            scores[filled] = self._sorter.scores(table.keywords)
        return scores

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return np.array(self.names_, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _texts(X: Any) -> list[str]:
    is_column = getattr(X, "shape", ())[1:] == (1,)
    return as_texts(np.asarray(X, dtype=object)[:, 0] if is_column else X)
