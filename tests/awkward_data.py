"""Tables that tend to break things, as the CSV files that a user would upload."""

import numpy as np
import pandas as pd

HOSTILE = ["![x](http://127.0.0.1:9/x)", "<a href=x>y</a>", "$a$", ":red[z]", "=1+1", "%{x} &amp;"]


def awkward_tables(seed):
    rng = np.random.default_rng(seed)

    def plain(rows=40):
        a, b = rng.normal(size=(2, rows))
        return pd.DataFrame({"a": a, "b": b, "y": 1 + 2 * a - b + rng.normal(size=rows)})

    base = plain()
    holes = rng.random(40) < 0.2
    tables = {
        "1 row": plain(1),
        "2 rows": plain(2),
        "3 rows": plain(3),
        "one column": base[["y"]],
        "constant predictor": base.assign(a=3.5),
        "constant target": base[["a", "y", "b"]].assign(y=2.5),
        "all constant": base.assign(a=1.5, b=2.5, y=3.5),
        "duplicated column": base.assign(b=base.a),
        "duplicated rows": pd.concat([plain(4)] * 10),
        "perfect fit": base.assign(y=1 + 2 * base.a),
        "all missing column": base.assign(b=np.nan),
        "gaps": base.assign(a=base.a.mask(holes)),
        "infinite values": base.assign(a=base.a.mask(holes, np.inf)),
        "huge": base * 1e150,
        "tiny": base * 1e-150,
        "huge on tiny": base.assign(a=base.a * 1e-150, y=base.y * 1e150),
        "tiny on huge": base.assign(a=base.a * 1e150, y=base.y * 1e-150),
        "timestamps": base.assign(a=np.round(1.7e12 + 1e4 * base.a)),
        "dates": base.assign(
            a=pd.date_range("2020-01-01", periods=40)[base.a.rank().astype(int) - 1]
        ),
        "binary target": base.assign(y=(base.y > 1).astype(int)),
        "heavy ties": plain(300).round(),
        "far outlier": base.assign(a=base.a.mask(np.arange(40) == 7, 1e9)),
        "text predictors": pd.DataFrame({"g": rng.choice(list("pqr"), 40), "y": base.y}),
        "1,000 levels": plain(2000).assign(b=[f"L{i % 1000}" for i in range(2000)]),
        "wide": pd.DataFrame(rng.normal(size=(8, 30))).add_prefix("c").rename(columns={"c29": "y"}),
        "hostile names": hostile_table(rng).assign(y=base.y),
    }
    return {name: table.to_csv(index=False).encode() for name, table in tables.items()}


def hostile_table(rng):
    """Every name, and the levels of the first column, would be markup somewhere."""
    table = pd.DataFrame(rng.normal(size=(40, len(HOSTILE))), columns=HOSTILE)
    return table.assign(**{HOSTILE[0]: np.resize(HOSTILE, 40)})
