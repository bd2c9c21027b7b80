"""Make a workspace."""

import io
import shutil
from contextlib import chdir, redirect_stdout
from pathlib import Path

from kbbuild.errors import BuildError
from kbbuild.files import read_text, shown, write_text
from kbbuild.inputs.params_file import params_text, validate_params
from kbbuild.stages.dvc_file import renew
from kbbuild.workspace.building import git

_IGNORED = {
    # `dvc metrics diff` compares the metrics that git holds.
    ".gitignore": ["/build/", "/exports/*", "!/exports/metrics.json"],
    ".dvcignore": ["/build/cache/", "__pycache__"],
}


def create_workspace(root: Path, *, language: str, example: bool = False) -> None:
    """Set up git, DVC, the parameters and the stages. Files already there are kept."""
    if (root / "params.yaml").exists():
        raise BuildError(f"{shown(root)}: is a workspace already. Run `kbbuild build` there.")
    if example and language.lower() != "en":
        raise BuildError("--example: the sample is in English. Leave out --language.")
    if example and any(path.is_file() for path in (root / "data").rglob("*")):
        raise BuildError(f"{shown(root / 'data')}: holds files already. Choose a new folder.")
    params = validate_params({"language": language}, place="--language")
    root = root.resolve()
    (root / "data" / "corpus").mkdir(parents=True, exist_ok=True)
    if not (root / ".git").exists() and (done := git(root, "init", "--quiet")).returncode:
        raise BuildError(f"{shown(root)}: git could not start here. {done.stderr.decode().strip()}")
    if example:
        shutil.copytree(_sample(), root / "data", dirs_exist_ok=True, copy_function=shutil.copyfile)
    renew(root)
    _start_dvc(root)
    for name, patterns in _IGNORED.items():
        lines = read_text(root / name).splitlines() if (root / name).exists() else []
        write_text(root / name, "\n".join(lines + [p for p in patterns if p not in lines]) + "\n")
    write_text(root / "params.yaml", params_text(params))
    # DVC staged its configuration before analytics were turned off in it.
    git(root, "add", ".dvc/config", ".dvcignore")


def _start_dvc(root: Path) -> None:
    from dvc.exceptions import DvcException
    from dvc.repo import Repo

    try:
        with (
            chdir(root),
            redirect_stdout(io.StringIO()),
            Repo() if Path(".dvc").is_dir() else Repo.init() as repo,
        ):
            with repo.config.edit() as config:
                config["core"].update(analytics=False, check_update=False)
            repo.scm_context.quiet = True
            repo.add("data/corpus")
    except DvcException as error:
        raise BuildError(f"{shown(root)}: DVC could not start here. {error}") from None


def _sample() -> Path:
    """Find the sample: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    return package / "example" if (package / "example").is_dir() else package.parent / "data"
