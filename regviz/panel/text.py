"""Numbers as people read them."""

import math


def number(value: float, digits: int = 4) -> str:
    """About ``digits`` significant figures, with a true minus sign; a dash where undefined."""
    size = abs(value)
    if size == 0:
        return "0"
    if 1e-4 <= size < 1e9:
        power = math.floor(math.log10(size / (1 - 0.5 / 10**digits)))  # 0.9999 rounds up to 1.00
        text = f"{value:,.{max(digits - 1 - power, 0)}f}"
    elif math.isnan(size):
        return "–"
    else:
        text = f"{value:.{min(digits, 3) - 1}e}".replace("inf", "∞")
    return text.replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}".replace("-", "−")


def capitalised(text: str) -> str:
    """The text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def clipped(text: str, most: int = 18) -> str:
    """A name cut short enough to label a line."""
    return text if len(text) <= most else f"{text[: most - 1]}…"
