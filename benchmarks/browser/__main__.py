"""Print the browser timings as Markdown tables."""

import argparse
import secrets

from benchmarks.baseline import serving_baseline
from benchmarks.browser import duel
from benchmarks.browser.tour import tour
from benchmarks.catalogue import PAGES
from benchmarks.datasets import SHAPES, SIZES
from benchmarks.driver import chromium, serving


def main() -> None:
    addresses = [page.address for page in PAGES]
    sizes = ["examples", *SIZES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--pages", nargs="+", choices=addresses, default=addresses)
    parser.add_argument("--sizes", nargs="*", choices=sizes, default=sizes)
    parser.add_argument("--shape", choices=SHAPES, default=secrets.choice(SHAPES))
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
    options = parser.parse_args()
    with chromium() as browser:
        if not options.no_baseline:
            stock = duel.measure(browser, serving_baseline, "", options.seed)
            ours = duel.measure(browser, serving, "ridge-lasso", options.seed)
            print("| Paths on Credit | regviz | Baseline | Baseline ÷ regviz |\n|---|--:|--:|--:|")
            for name, value in ours.items():
                ratio = f"{stock[name] / value:.1f}" if name.endswith("ms") else ""
                print(f"| {name} | {value:,.0f} | {stock[name]:,.0f} | {ratio} |", flush=True)
        pages = [page for page in PAGES if page.address in options.pages]
        for size in options.sizes:
            print(f"\n### {size}, {options.shape}, seed {options.seed}\n")
            print("| View | Opens, ms | Set-up change, ms | Updates a second |\n|---|--:|--:|---|")
            remarks = []
            for visit in tour(browser, pages, size, options.shape, options.seed):
                if isinstance(visit, str):
                    remarks.append(visit)
                    continue
                change = "" if visit.change_ms is None else f"{visit.change_ms:,.0f}"
                rates = ", ".join(f"{name} {rate:.0f}" for name, rate in visit.rates.items())
                print(f"| {visit.view} | {visit.opens_ms:,.0f} | {change} | {rates} |", flush=True)
            print("", *remarks, sep="\n")


if __name__ == "__main__":
    main()
