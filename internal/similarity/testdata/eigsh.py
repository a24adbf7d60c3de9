"""Prints the CPU seconds that SciPy's eigsh takes, with shift-invert, for the K smallest eigenpairs, and the last value.

usage: eigsh.py ENTRIES K    where each line of ENTRIES is "row column value"
"""
import sys
import time

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import eigsh

rows, columns, values = np.loadtxt(sys.argv[1], unpack=True)
matrix = sparse.csc_matrix((values, (rows.astype(int), columns.astype(int))))
start = time.process_time()
found, _ = eigsh(matrix, k=int(sys.argv[2]), sigma=-1e-3, tol=1e-8)
print(time.process_time() - start, found.max())
