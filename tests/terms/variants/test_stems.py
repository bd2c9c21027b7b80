import polars as pl
import pytest

from kbbuild.terms.languages import profile_of
from kbbuild.terms.variants.stems import stems_of

SAME = {
    "en": """wind turbine=Wind-Turbines=windturbine; IL-2=IL 2=IL2; estuary=estuaries;
        marsh=marshes; niche=niches; crevasse=crevasses; movie=movies; volcano=volcanoes;
        shelf=shelves;
        analysis=analyses; virus=viruses; kinase=kinases; gas=gases; larva=larvae; vortex=vortices;
        tsunami=tsunamis; antibiotic=antibiotics; GCM=GCMs; harbour=harbors; centre=center;
        stabilisation=stabilization; modelling=modeling; haemoglobin=hemoglobin; oedema=edema;
        sulphate=sulfate; state-of-the-art=state of the art; air–sea ﬂux=air-sea flux;
        Cushing’s disease=Cushing disease; run-off=runoff; fisherman=fishermen""",
    "fr": "eau=eaux; réseau=réseaux; travail=travaux; signal=signaux; cœur=coeurs; jeu=jeux",
    "es": "raíz=raíces; volumen=volúmenes; mar=mares; base=bases; país=países; calle=calles",
}
DIFFERENT = {
    "en": """1-2=12; 1.2=12; C=C++=C#; Na+=Na; AIDS=aids; new=news; hydraulic=hydraulics;
        datum=data; specie=species; in formation=information; prise=prize; four=for; tour=tor;
        baie=bay; bear=bearing; low estuary=lower estuary; bases=basis; shoe=sho; timbre=timber""",
    "fr": "cour=cours; port=porte; côte=cote; fond=fonds; éolien=éolienne",
    "es": "año=ano; puerto=puerta; sed=sede",
}


def groups(table):
    return [(code, group.strip()) for code, text in table.items() for group in text.split(";")]


def stems(language, group):
    return stems_of(pl.Series(group.split("=")), profile_of(language), pl.DataFrame())


@pytest.mark.parametrize(("language", "group"), groups(SAME))
def test_variants_share_a_stem(language, group):
    assert stems(language, group).n_unique() == 1


@pytest.mark.parametrize(("language", "group"), groups(DIFFERENT))
def test_different_terms_do_not(language, group):
    assert stems(language, group).is_unique().all()
