import os
import time

import pytest

from kbbuild.isolation import Lost, isolated_map


def test_a_process_that_dies_loses_only_its_item():
    items = ["1 + 1", "__import__('os')._exit(3)", "print('noise') or 3", "4"]
    lost = Lost("not finished: its reader crashed")
    assert list(isolated_map(eval, items, seconds=60)) == [2, lost, 3, 4]


def test_a_hang_is_ended():
    assert list(isolated_map(time.sleep, [600], seconds=1)) == [
        Lost("not finished: took over 1 seconds")
    ]


def test_an_error_reaches_the_caller(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(isolated_map(os.stat, [tmp_path, tmp_path / "absent"], seconds=60))
