"""Runs benchmarks, and writes their figures into docs/figures.md."""

import argparse
import time

from benchmarks.page import SECTIONS, benchmark, store, table

parser = argparse.ArgumentParser("PYTHONPATH=tests python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(SECTIONS)}")
parser.add_argument("--brief", action="store_true", help="print rough figures, and write none")
given = parser.parse_args()
if unknown := [name for name in given.names if name not in SECTIONS]:
    parser.error(f'there is no benchmark "{unknown[0]}": choose from {", ".join(SECTIONS)}')

for name in given.names or SECTIONS:
    began, rows = time.monotonic(), []
    print(f"== {name}", flush=True)
    for row in benchmark(name).rows(given.brief):
        print(f"{row.measure:<64}  {row.figure:<18}  {row.detail}".rstrip(), flush=True)
        rows.append(row)
    if not given.brief:
        store(name, table(name, rows, time.monotonic() - began))
