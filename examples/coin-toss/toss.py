#!/usr/bin/env python3
"""Cuts the State of the Union addresses into passages, and tosses a coin for each."""

import csv
import random
from pathlib import Path

WORDS = 100


def main() -> None:
    here, coin = Path(__file__).parent, random.Random(1)
    addresses = sorted((here.parent / "state-of-the-union" / "text").glob("*.txt"))
    if not addresses:
        raise SystemExit("there are no addresses: run examples/fetch.sh state-of-the-union")
    (here / "text").mkdir(exist_ok=True)
    with (here / "text" / "passages.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["year", "coin", "text"])
        for path in addresses:
            words = path.read_text(encoding="utf-8").split()
            for start in range(0, len(words), WORDS):
                table.writerow([path.name[:4], coin.choice(["Heads", "Tails"]), " ".join(words[start : start + WORDS])])


if __name__ == "__main__":
    main()
