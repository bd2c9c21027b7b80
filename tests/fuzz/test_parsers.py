import contextlib
import runpy
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

FUZZER = Path(__file__).with_name("fuzzer.py")
MOST_CPU_SECONDS, MOST_BYTES = 120, 1e9


@pytest.mark.parametrize("target", runpy.run_path(str(FUZZER))["TARGETS"])
def test_mutated_input_gives_a_result_or_a_worded_error(target, tmp_path):
    with (log := tmp_path / "log").open("w") as output:
        command = [sys.executable, FUZZER, target, "300"]
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                spent, held = process.cpu_times().user, process.memory_info().rss
                if spent > MOST_CPU_SECONDS or held > MOST_BYTES:
                    process.kill()
                process.wait(0.1)
    assert process.returncode == 0, log.read_text()[-3000:]
