"""The closed lists of words that shape names, as keys. None of them names a place."""


def _keys(text: str) -> frozenset[str]:
    return frozenset(text.split())


LINKS = {
    "en": _keys("of de des du del"),
    "fr": _keys("de d du des"),
    "es": _keys("de del"),
    "nl": _keys("van"),
    "de": _keys("von"),
}
AND = {
    "en": _keys("and & or"),
    "fr": _keys("et ou"),
    "es": _keys("y e"),
    "nl": _keys("en"),
    "de": _keys("und"),
}
PARTICLES = _keys("the la le les l los las el da das do dos au aux sur di der den het")

# They pick out a part of a place: `Upper Chesapeake Bay` is Chesapeake Bay.
PART_WORDS = _keys(
    "upper lower inner outer central middle mid greater offshore coastal northern southern eastern "
    "western northeastern northwestern southeastern southwestern"
)
# They may pick out a part, or belong to the name: `North Bristol Bay`, but `North Sea`.
COMPASS_WORDS = _keys("north south east west northeast northwest southeast southwest")
# Some province somewhere is called each of these, which is seldom what a text means.
AREA_WORDS = _keys(
    "coast littoral atlantic pacific centre center capital national highlands plateau valley "
    "nord sud est ouest norte sur este oeste"
)
# They always belong to the name that follows.
TITLES = _keys(
    "saint sainte san santa santo sao new old little big great grand port fort mount point prince "
    "princess king queen lord sir van la le los las el"
)
# Joined to a generic word, they name a town or an institution: `Cape Town`, `Lake County`.
INSTITUTIONS = _keys(
    "town city county district province region area state national university college station "
    "sector institute center centre program programme project authority council company "
    "corporation commission observatory laboratory team"
)
# Gazetteers file these under the nearest type that they have, but `Deception Pass` is no bay.
OTHER_FEATURES = _keys("pass passage waterway canal channel narrows gate bend hole bayou creek")
# `the town of Half Moon Bay` is no bay.
SETTLEMENTS = _keys(
    "town city village municipality township borough suburb state ville commune ciudad municipio "
    "stad gemeente stadt gemeinde"
)
# `the tanker Prince William Sound` is a ship, and `Clean Bay, Inc.` a firm.
VESSELS = _keys("vessel ship tanker barge cutter tug freighter trawler mv fv rv ss uss uscgc hms")
INDEFINITE = _keys("a an each every another any un une una een ein eine einer einem einen")
COMPANIES = _keys("inc ltd llc corp plc")
SEA_COMPOUNDS = _keys("level levels ice surface floor water salt")
