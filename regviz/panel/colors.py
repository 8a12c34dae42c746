"""The app's colours. A scene names them; the browser picks the light or the dark one."""

# Hues follow Okabe and Ito, darkened or lightened until text in them can be read.
PALETTE: dict[str, tuple[str, str]] = {
    "ink": ("#1c2430", "#e8ecf2"),
    "muted": ("#5b6675", "#a3adbb"),
    "grid": ("#e6e9ee", "#262d38"),
    "paper": ("#ffffff", "#10141b"),
    "data": ("#566479", "#a9b6c9"),
    "blue": ("#0068b0", "#56b4e9"),
    "green": ("#00805f", "#2fc9a0"),
    "vermilion": ("#c64a00", "#ff8a4c"),
    "purple": ("#a83f8a", "#e591c9"),
    "amber": ("#9c6500", "#f2b632"),
    "indigo": ("#5546c8", "#a79fff"),
    "crimson": ("#c8204f", "#ff7597"),
    "olive": ("#667500", "#c3d24a"),
}

INK, MUTED, GRID, PAPER, DATA = "@ink", "@muted", "@grid", "@paper", "@data"
BLUE, GREEN, VERMILION, PURPLE = "@blue", "@green", "@vermilion", "@purple"
AMBER, INDIGO, CRIMSON, OLIVE = "@amber", "@indigo", "@crimson", "@olive"

OLS, RIDGE, LASSO, KNN, RANSAC, KDE = BLUE, GREEN, VERMILION, PURPLE, AMBER, INDIGO
TRUTH = INK
YOURS = CRIMSON
BIAS, VARIANCE = INDIGO, AMBER
SERIES = (BLUE, VERMILION, GREEN, PURPLE, AMBER, INDIGO, CRIMSON, OLIVE)

# Viridis: ordered in lightness, so it reads in either theme and without colour vision.
RAMP = ("#440154", "#443983", "#31688e", "#21918c", "#35b779", "#90d743", "#fde725")


def fade(color: str, opacity: float) -> str:
    return f"{color}/{opacity:g}"
