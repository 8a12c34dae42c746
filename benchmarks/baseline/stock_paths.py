"""Ridge and lasso paths with st.slider, cached scikit-learn and st.plotly_chart."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LassoCV, Ridge, lasso_path
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

FILES = Path(__file__).resolve().parents[2] / "regviz" / "data" / "shipped_files"
TARGETS = {"Credit": "Balance", "Hitters": "Salary"}
LAMBDAS = np.logspace(-2, 6, 100)


@st.cache_data
def fit(name: str, folds: int, seed: int) -> dict[str, tuple[pd.DataFrame, np.ndarray]]:
    """Each method's path, and its (folds, λs) table of held-out errors."""
    data = pd.get_dummies(pd.read_csv(FILES / f"{name.lower()}.csv").dropna(), drop_first=True)
    y = data.pop(TARGETS[name]).to_numpy(dtype=float)
    z = StandardScaler().fit_transform(data)
    splits = list(KFold(folds, shuffle=True, random_state=seed).split(z))
    every_y = np.repeat(y[:, None], len(LAMBDAS), axis=1)  # one fit for all λs
    ridge_errors = [
        ((Ridge(LAMBDAS).fit(z[a], every_y[a]).predict(z[b]) - every_y[b]) ** 2).mean(axis=0)
        for a, b in splits
    ]
    alphas = LAMBDAS / (2 * len(y))
    lasso_errors = LassoCV(alphas=alphas, cv=splits).fit(z, y).mse_path_[::-1].T
    ridge = Ridge(LAMBDAS).fit(z, every_y).coef_
    lasso = lasso_path(z, y - y.mean(), alphas=alphas)[1].T[::-1]
    return {
        "Ridge": (pd.DataFrame(ridge, columns=data.columns), np.array(ridge_errors)),
        "Lasso": (pd.DataFrame(lasso, columns=data.columns), lasso_errors),
    }


def cv_traces(errors: np.ndarray) -> list[go.Scatter]:
    score, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    best = score.argmin()
    chosen = [best, np.flatnonzero(score <= score[best] + se[best])[-1]]
    return [
        go.Scatter(x=LAMBDAS, y=score - se, line_width=0),
        go.Scatter(x=LAMBDAS, y=score + se, line_width=0, fill="tonexty"),
        go.Scatter(x=LAMBDAS, y=score),
        go.Scatter(x=LAMBDAS[chosen], y=score[chosen], text=["min", "1 SE"], mode="markers+text"),
    ]


def show(traces: list[go.Scatter], title: str, lam: float, legend: bool) -> None:
    figure = go.Figure(traces).add_vline(lam)
    figure.update_layout(title=title, xaxis_type="log", height=260, showlegend=legend)
    st.plotly_chart(figure.update_layout(margin={"t": 30, "b": 0}))


st.set_page_config(layout="wide")
st.title("Ridge vs Lasso")
name = st.sidebar.selectbox("Data", list(TARGETS))
folds = st.sidebar.segmented_control("CV folds", [5, 10], default=10, required=True)
seed = st.sidebar.number_input("Seed", 0, 999_999)
lam = 10 ** st.slider("log λ", -2.0, 6.0, 2.0, 0.05)
nearest = int(abs(np.log(LAMBDAS / lam)).argmin())
fits = fit(name, folds, seed)
*columns, last = st.columns([3, 3, 2])
for column, (method, (path, errors)) in zip(columns, fits.items(), strict=True):
    with column:
        left, right = st.columns(2)
        left.metric(f"{method} non-zeros", int(np.count_nonzero(path.iloc[nearest])))
        right.metric(f"{method} CV MSE", f"{errors[:, nearest].mean():,.0f}")
        lines = [go.Scatter(x=LAMBDAS, y=path[term], name=term) for term in path]
        show(lines, f"{method} coefficients", lam, legend=True)
        show(cv_traces(errors), f"{method} cross-validation", lam, legend=False)
last.table(pd.DataFrame({method: path.iloc[nearest] for method, (path, _) in fits.items()}))
