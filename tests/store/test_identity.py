import random

from kbbuild.inputs.ledger import Entry
from kbbuild.store.identity import assign_slugs, new_slug


def term(key, slug="", *merged, **fields):
    return Entry(**{"slug": slug, "kind": "term", "label": key, "keys": [key, *merged]} | fields)


def retired(identities):
    return {entry.slug: entry.replaced_by for entry in identities.retired}


def test_slugs_are_frozen():
    # printf 'term\ngroyne\n\n0' | sha256sum, in base 32. Unreleased builds rely on this too.
    assert new_slug("term", "groyne") == "c66f65juf7b"


def test_a_released_slug_survives_a_new_label_and_a_new_key():
    old = [term("groyne", "c1"), term("seawall", "c2", label="sea wall")]
    new = [term("groyne", label="groin"), term("sea_wall", label="seawall", labels=["sea wall"])]
    assert assign_slugs(new, old).slugs == ["c1", "c2"]


def test_a_merged_concept_is_replaced_even_by_a_new_one():
    identities = assign_slugs([term("turbine", "", "aerogenerator")], [term("aerogenerator", "c1")])
    assert identities.slugs == [new_slug("term", "turbine")]
    assert retired(identities) == {"c1": new_slug("term", "turbine")}


def test_replacements_follow_later_merges_and_end_with_a_retirement():
    old = [term("a", "c1", deprecated=True, replaced_by="c2"), term("b", "c2"), term("c", "c3")]
    assert retired(assign_slugs([term("c", "", "b")], old)) == {"c1": "c3", "c2": "c3"}
    assert retired(assign_slugs([term("c")], old)) == {"c1": None, "c2": None}


def test_a_concept_that_returns_gets_its_slug_back():
    identities = assign_slugs([term("a")], [term("a", "c1", deprecated=True)])
    assert (identities.slugs, identities.retired) == (["c1"], [])


def test_the_dominant_sense_keeps_the_slug_and_senses_keep_theirs_when_dominance_turns():
    def senses(*qualifiers):
        return [term("bank", sense=n, qualifier=name) for n, name in enumerate(qualifiers)]

    first = assign_slugs(senses("river", "money"), [term("bank", "c1")]).slugs
    assert first[0] == "c1"
    old = [
        e.model_copy(update={"slug": s})
        for e, s in zip(senses("river", "money"), first, strict=True)
    ]
    assert assign_slugs(senses("money", "river"), old).slugs == first[::-1]
    assert retired(assign_slugs([term("bank")], old)) == {first[1]: "c1"}


def test_a_group_is_known_by_its_members():
    def group(key, members, slug=""):
        return Entry(slug=slug, kind="category", label=key, keys=[key], traits=list(members))

    old = [group("fish", "abcd", "g1"), group("tool", "wxyz", "g2")]
    identities = assign_slugs([group("animal", "abce"), group("device", "wpqr")], old)
    assert identities.slugs == ["g1", new_slug("category", "device")]
    assert retired(identities) == {"g2": None}


def test_no_slug_is_lost_or_changes_hands_over_random_histories():
    for seed in range(50):
        generator, released, owners = random.Random(seed), [], {}
        for _ in range(8):
            keys = generator.sample("abcdefghij", generator.randint(2, 8))
            current = [term(keys[0], "", keys[1]), *map(term, keys[2:])]
            identities = assign_slugs(current, released)
            live = [
                e.model_copy(update={"slug": s})
                for e, s in zip(current, identities.slugs, strict=True)
            ]
            released = live + identities.retired
            assert all(owners.setdefault(e.slug, e.keys[0]) == e.keys[0] for e in released)
            assert sorted(e.slug for e in released) == sorted(owners)
            assert {e.replaced_by for e in identities.retired} <= {None, *identities.slugs}


def test_concepts_that_share_a_key_each_keep_their_slug():
    for first, second in (("c1", "c2"), ("c2", "c1")):
        old = [term("gulf", first, label="Gulf", frequency=9), term("gulf", second)]
        assert assign_slugs(old, old).slugs == [first, second]


def test_a_relabelled_entity_keeps_its_slug_when_another_of_its_names_prevails():
    old = term(
        "fundy bay", "c1", "minas", kind="entity", label="Baie", labels=["Fundy Bay", "Minas"]
    )
    new = term("bay of fundy", kind="entity", labels=["Bay of Fundy", "Fundy Bay"])
    assert assign_slugs([new], [old]).slugs == ["c1"]
    once_merged = term("minas", kind="entity", label="Minas")
    assert retired(assign_slugs([once_merged], [old])) == {"c1": None}
