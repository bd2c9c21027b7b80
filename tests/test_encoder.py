import numpy as np
import pytest

from kbbuild.encoder import Encoder, load_encoder
from kbbuild.errors import BuildError

tokenizers = pytest.importorskip("tokenizers")


@pytest.fixture
def one_hot():
    """An encoder whose state for a token is that token's own axis."""
    words = ["[CLS]", "[SEP]", "?", "a", "b", "c"]
    model = tokenizers.models.WordLevel({word: at for at, word in enumerate(words)}, "?")
    tokenizer = tokenizers.Tokenizer(model)
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 1), ("[CLS]", 0))
    return Encoder(tokenizer, lambda ids: np.eye(len(words))[ids])


def test_phrases_average_their_tokens_and_keep_their_order(one_hot):
    third = 3**-0.5
    expected = [
        [0.5, 0.5, 0, 0.5, 0.5, 0],
        [third, third, 0, 0, 0, third],
        [0.5, 0.5, 0, 0, 0.5, 0.5],
    ]
    np.testing.assert_allclose(one_hot.phrases(["a b", "c", "b c"]), expected, atol=1e-6)


def test_in_context_averages_just_the_target(one_hot):
    vectors = one_hot.in_context(["a a a", ""], ["b", "c"], ["c", "a"], window=2)
    np.testing.assert_allclose(vectors, np.eye(6)[[4, 5]])


def test_a_folder_without_a_model_is_an_error(tmp_path):
    with pytest.raises(BuildError, match=r"has no tokenizer\.json"):
        load_encoder(str(tmp_path))


@pytest.mark.network
def test_a_model_from_the_hub_knows_synonyms():
    vectors = load_encoder("Xenova/all-MiniLM-L6-v2").phrases(["shoreline", "coastline", "kinase"])
    assert vectors[0] @ vectors[1] > 0.6 > 0.3 > vectors[0] @ vectors[2]


@pytest.mark.network
def test_torch_weights_give_the_same_vectors_as_onnx():
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    names = ("sentence-transformers/all-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2")
    first, second = (load_encoder(name).phrases(["dune", "coastal erosion"]) for name in names)
    np.testing.assert_allclose(first, second, atol=1e-4)
