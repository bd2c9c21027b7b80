"""The one model of `params.yaml`."""

from typing import TypeVar

from pydantic import Field

from kbbuild.alignment.settings import VocabularySettings
from kbbuild.categories.settings import CategorySettings
from kbbuild.corpus.readers.settings import ReadingSettings
from kbbuild.corpus.settings import AnnotationSettings
from kbbuild.curation.settings import CurationSettings
from kbbuild.entities.settings import ClusterSettings, NameSettings
from kbbuild.export.settings import ExportSettings
from kbbuild.frames.settings import FrameSettings
from kbbuild.relations.hierarchy.settings import HierarchySettings
from kbbuild.relations.settings import LinkSettings
from kbbuild.senses.settings import SenseSettings
from kbbuild.settings import EncoderSettings, ExecutionSettings, LanguageSettings, Settings
from kbbuild.spaces.settings import SpaceSettings
from kbbuild.terms.ranking.settings import ScoringSettings
from kbbuild.terms.settings import CandidateSettings, SelectionSettings

FORMAT_VERSION = 1

S = TypeVar("S", bound=Settings)


class TermSettings(SelectionSettings, ScoringSettings, CandidateSettings):
    """The keys under `terms`, which three stages divide between them."""


class EntitySettings(ClusterSettings, NameSettings):
    """The keys under `entities`, which two stages divide between them."""


class Params(EncoderSettings, LanguageSettings):
    format_version: int = Field(
        default=FORMAT_VERSION, ge=1, description="The format of this file. Leave it as it is."
    )
    corpus: ReadingSettings = ReadingSettings()
    annotation: AnnotationSettings = AnnotationSettings()
    terms: TermSettings = TermSettings()
    entities: EntitySettings = EntitySettings()
    space: SpaceSettings = SpaceSettings()
    senses: SenseSettings = SenseSettings()
    relations: LinkSettings = LinkSettings()
    categories: CategorySettings = CategorySettings()
    hierarchy: HierarchySettings = HierarchySettings()
    frames: FrameSettings = FrameSettings()
    curation: CurationSettings = CurationSettings()
    vocabularies: VocabularySettings = VocabularySettings()
    export: ExportSettings = ExportSettings()
    # No result depends on these, so they stay out of plans, exports and the ledger.
    execution: ExecutionSettings = Field(default=ExecutionSettings(), exclude=True)

    def part(self, model: type[S]) -> S:
        """Give just the keys of one group of settings."""
        sections = [self, *(value for _, value in self)]
        section = next(section for section in sections if isinstance(section, model))
        return model.model_construct(**{key: getattr(section, key) for key in model.model_fields})
