"""The time and memory of the stages `space` and `categories`, each as a whole process.

python benchmarks/categories_speed.py WORKSPACE

WORKSPACE is already built, such as one whose corpus is the 7M tokens of `large/`. Give it a
data/categories.csv to time seeded categories too.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    root = parser.parse_args().workspace
    program = [Path(sys.executable).with_name("kbbuild"), "stage"]
    subprocess.run([*program, "snapshot"], cwd=root, check=True)
    print("| Stage | Seconds | CPU seconds | Peak GB |\n|---|---|---|---|")
    for stage in ("space", "categories"):
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen([*program, stage], cwd=root).pid, 0)
        if status:
            sys.exit(f"{stage} failed")
        seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
        print(f"| {stage} | {seconds:.1f} | {cpu:.1f} | {usage.ru_maxrss / 2**20:.2f} |")


if __name__ == "__main__":
    main()
