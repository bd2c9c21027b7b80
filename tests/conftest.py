import itertools

import pytest

from kbbuild.stages.memory import run_in_memory


@pytest.fixture
def build(tmp_path):
    """Run the pipeline in memory up to a stage, and give its tables by name.

    `texts` is one document or several; `files` maps paths under data/ to their content.
    """
    numbers = itertools.count()

    def run(target, texts, *, files=None, params=None):
        root = tmp_path / f"workspace{next(numbers)}"
        texts = [texts] if isinstance(texts, str) else texts
        corpus = {f"corpus/{number:04}.txt": text for number, text in enumerate(texts)}
        for name, content in (corpus | (files or {})).items():
            path = root / "data" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run_in_memory(target, data=root / "data", params=params, exports=root / "exports")

    return run
