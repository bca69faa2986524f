"""Fails unless a folder of partitioned counts has the rows of a direct count, and its study the totals of the text.

Without a direct count, the folder must have opaque names instead.
"""

import json
import math
import sys
from pathlib import Path

import duckdb


def rows(files: str) -> list[tuple[object, ...]]:
    query = "SELECT party, president, term, count FROM read_parquet(?) ORDER BY ALL"
    return duckdb.execute(query, [files]).fetchall()


def totals(results: str) -> dict[str, float]:
    [analysis] = json.loads(Path(results).read_text(encoding="utf-8"))["analyses"].values()
    sizes = {f"{corpus['name']} {key}": corpus[key] for corpus in analysis["corpora"] for key in ["tokens", "types"]}
    return sizes | {name: measure["total"] for name, measure in analysis["measures"].items()}


def main(folder: str, direct_results: str, results: str, direct_table: str | None = None) -> None:
    got_rows = rows(f"{folder}/*/*.parquet")
    if direct_table is None:
        if sum(str(term).startswith("~withheld-") for _, _, term, _ in got_rows) < 1_000:
            sys.exit("the table has too few opaque names")
    elif len(wanted_rows := rows(direct_table)) < 100_000 or got_rows != wanted_rows:
        examples = list(set(got_rows) ^ set(wanted_rows))[:5]
        sys.exit(f"got {len(got_rows)} rows and wanted {len(wanted_rows)}; they differ in {examples}")
    wanted, got = totals(direct_results), totals(results)
    if got.keys() != wanted.keys() or not all(math.isclose(got[key], wanted[key], rel_tol=1e-12) for key in wanted):
        sys.exit(f"got {got}\nwanted {wanted}")
    print(f"{len(got_rows)} rows and {len(got)} totals agree: {got}")


if __name__ == "__main__":
    main(*sys.argv[1:])
