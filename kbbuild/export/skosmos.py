"""The block that describes the vocabulary in Skosmos's `config.ttl`."""

from collections.abc import Sequence

import pyoxigraph as ox

from kbbuild.export.settings import ExportSettings


def skosmos_config(settings: ExportSettings, languages: Sequence[str], build_id: str | None) -> str:
    """Describe a vocabulary in the given languages, the corpus's first."""
    title = ox.Literal(settings.title, language=languages[0])
    return f"""\
# Add this to Skosmos's config.ttl, and load kb.ttl into the graph named below. Build {build_id}.
@prefix : <#> .
@prefix dc: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix skosmos: <http://purl.org/net/skosmos#> .
@prefix void: <http://rdfs.org/ns/void#> .

:kb a skosmos:Vocabulary, void:Dataset ;
    dc:title {title} ;
    skosmos:shortName {ox.Literal(settings.title)} ;
    void:uriSpace {ox.Literal(settings.base_iri)} ;
    skosmos:sparqlGraph <{settings.base_iri}> ;
    skosmos:mainConceptScheme <{settings.base_iri}scheme> ;
    skosmos:language {", ".join(str(ox.Literal(language)) for language in languages)} ;
    skosmos:defaultLanguage {ox.Literal(languages[0])} ;
    skosmos:groupClass skos:Collection ;
    skosmos:showTopConcepts true ;
    skosmos:fullAlphabeticalIndex false .
"""
