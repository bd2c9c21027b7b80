"""Time ten scales of 1,000 bootstrap runs on 60 entities beside pvclust, and compare the values.

python benchmarks/entities_bootstrap.py [--rscript PATH] [--terms 1500] [--noise 50]

Needs R with pvclust. The matrix is made up: sparse counts in 15 faint topics, weighted as the
product does. Each side is timed as a whole process. --noise counts what passes on so many matrices
that have no topics.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy import sparse

from kbbuild.entities.clustering.bootstrap import multiscale_bootstrap
from kbbuild.entities.clustering.ward import squared_distances, ward
from kbbuild.entities.clustering.weighting import by_log_likelihood

N_ENTITIES = 60
PVCLUST = """
data <- t(read.table("vectors.txt"))
result <- pvclust::pvclust(data, "ward.D2", "euclidean", nboot = 1000, iseed = 1, quiet = TRUE)
write.table(result$edges[c("au", "bp")], "pvclust.txt", row.names = FALSE, col.names = FALSE)
"""


def made_up(n_terms: int, topical: float, seed: int) -> np.ndarray:
    generator = np.random.default_rng(seed)
    rates = 40 / np.arange(20, n_terms + 20) * generator.uniform(1, 8, (N_ENTITIES, 1))
    topics = generator.gamma(0.2, 5, (N_ENTITIES // 4, n_terms)).repeat(4, axis=0)
    counts = generator.poisson(rates * (1 - topical + topical * topics))
    return by_log_likelihood(sparse.csr_array(counts.astype(np.float32)))


def p_values(vectors: np.ndarray) -> np.ndarray:
    tree = ward(squared_distances(vectors)[None]).lowest_first()
    return np.column_stack(multiscale_bootstrap(vectors, tree.fingerprints()[0], 1000))


def timed(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rscript", default="Rscript")
    parser.add_argument("--terms", type=int, default=1500)
    parser.add_argument("--noise", type=int)
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        np.savetxt("kbbuild.txt", p_values(np.loadtxt("vectors.txt")))
        return
    if arguments.noise:
        trees = (p_values(made_up(arguments.terms, 0, seed)) for seed in range(arguments.noise))
        au, bp = np.concatenate([values[:-1] for values in trees]).T
        print(f"Of {len(au):,} clusters in noise, {np.mean(au >= 0.95):.2%} have AU of .95, and")
        print(f"{np.mean((au >= 0.95) & (bp >= 0.1)):.2%} also have BP of .1.")
        return
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "vectors.txt"), made_up(arguments.terms, 0.2, 0))
        ours = timed([sys.executable, str(Path(__file__).resolve()), "--child"], folder)
        theirs = timed([arguments.rscript, "-e", PVCLUST], folder)
        found, expected = (np.loadtxt(Path(folder, f"{by}.txt")) for by in ("kbbuild", "pvclust"))
    print(f"kbbuild {ours:.1f} s, pvclust {theirs:.1f} s: {theirs / ours:.0f} times as fast")
    # Where a cluster hardly ever recurs, two runs of pvclust disagree on AU too.
    seen = expected[:, 1] >= 0.1
    for name, gap in zip(("AU", "BP"), np.abs(found - expected)[seen].T, strict=True):
        print(f"{name} differs by {gap.mean():.3f} on average, at most {gap.max():.3f}")
    print(f"in the {seen.sum()} of {len(seen)} clusters whose BP is at least .1")


if __name__ == "__main__":
    main()
