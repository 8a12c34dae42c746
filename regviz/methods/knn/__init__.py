"""k-nearest-neighbour regression and the choice of k."""

from regviz.methods.knn.choosing_k import k_grid, knn_cv, knn_training_error
from regviz.methods.knn.fit import KNNFit, Neighbours, Steps, knn
from regviz.methods.knn.weights import Weights

__all__ = [
    "KNNFit",
    "Neighbours",
    "Steps",
    "Weights",
    "k_grid",
    "knn",
    "knn_cv",
    "knn_training_error",
]
