import pytest


@pytest.fixture
def curated(workspace, text):
    """Build the module's `text` under the given lines of curation."""
    workspace.write("data/corpus/a.txt", text)

    def build(*lines):
        workspace.curate(*lines)
        return workspace.build()

    return build
