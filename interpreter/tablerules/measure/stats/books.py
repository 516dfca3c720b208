"""Holds the sums of the job's ledger."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass
class Books:
    counts: NDArray[np.float64]  # by entry and count
    flows: NDArray[np.float64]  # by entry, resource and flow
    within: NDArray[np.intp]  # for each entry, one in the course of which it was used, or -1
    sold: NDArray[np.float64]  # by kind of card, at auction
    prices: NDArray[np.float64]  # by kind of card and resource

    def __add__(self, other: "Books") -> "Books":
        return Books(
            self.counts + other.counts,
            self.flows + other.flows,
            np.where(self.within < 0, other.within, self.within),
            self.sold + other.sold,
            self.prices + other.prices,
        )
