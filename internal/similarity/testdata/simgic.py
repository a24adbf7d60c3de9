"""Prints the CPU seconds that a SciPy sparse product takes to find each row's K nearest by SimGIC, and their mean similarity.

usage: simgic.py ENTRIES K    where each line of ENTRIES is "entity term information-content"
"""
import sys
import time

import numpy as np
from scipy import sparse

BLOCK = 512

rows, columns, values = np.loadtxt(sys.argv[1], unpack=True)
k = int(sys.argv[2])
weighted = sparse.csr_matrix((values, (rows.astype(int), columns.astype(int))))
weighted.eliminate_zeros()
start = time.process_time()
members = weighted.sign().T.tocsr()
totals = np.asarray(weighted.sum(axis=1)).ravel()
found = 0.0
for first in range(0, len(totals), BLOCK):
    shared = (weighted[first:first + BLOCK] @ members).toarray()
    scores = shared / np.maximum(totals[first:first + BLOCK, None] + totals - shared, 1e-300)
    np.fill_diagonal(scores[:, first:], -1)
    found += np.take_along_axis(scores, np.argpartition(scores, -k)[:, -k:], axis=1).sum()
print(time.process_time() - start, found / (k * len(totals)))
