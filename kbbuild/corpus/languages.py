"""What each built-in language needs beyond its trained model: clitics and two word lists."""

from dataclasses import dataclass

from kbbuild.errors import BuildError


@dataclass(frozen=True)
class Language:
    """Word lists are in lower case; abbreviations lack their final full stop."""

    name: str
    word: str  # regular expression: how a word with an apostrophe splits, if it does
    abbreviations: frozenset[str]
    function_words: frozenset[str]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These are ordinary words or units too, so they keep their stop only inside a sentence.
AMBIGUOUS_ABBREVIATIONS = _words("art ed max min no nos pt sec sect tab var")

_SHARED = """al approx ca cf chap co corp dr eq eqs etc fig figs ibid inc jr ltd mr mrs mt nr pp
    prof ref refs resp sp spp sr st subsp suppl viz vol vols vs"""

LANGUAGES = {
    "en": Language(
        "English",
        r"\w+(?=n['’]t\b)|n['’]t\b|\w+(?:['’]\w+)??(?=['’](?:s|re|ve|ll|d|m)\b)"
        r"|(?<=[\w.)])['’](?:s|re|ve|ll|d|m)\b",
        _words(
            _SHARED
            + """ apr assoc aug ave blvd capt col dec dept drs eds feb ft gen gov incl jan lt
            messrs nov oct ph.d rev sen sept sgt univ"""
        ),
        _words(
            """a about above across after against all along also although am among an and
            another any are around as at be because been before being below between both but
            by can could despite did do does during each either every for from had has have
            he her here him his how however i if in into is it its many may me might more
            most much must my neither no nor not of off on onto or other our out over per
            several shall she should since so some such than that the their them then there
            therefore these they this those though through throughout thus to toward towards
            under unless until up upon us very via was we were what when where whereas
            whether which while who whom whose why will with within without would yet you
            your"""
        ),
    ),
    "fr": Language(
        "French",
        r"(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’]",
        _words(_SHARED + " apr av avr bd coll déc éd env ex févr janv juil mlle mme nov oct ste"),
        _words(
            """à afin ainsi alors après au aucun aucune aussi autre autres aux avaient avait
            avant avec avoir c' car ce ceci cela celle celles celui cependant ces cet cette
            ceux chaque chez comme contre d' dans de depuis des dès donc dont du elle elles
            en entre est et étaient était été être eux il ils j' je jusqu' l' la laquelle le
            lequel les leur leurs lors lorsqu' lorsque lui mais me même mes mon n' ne ni nos
            notre nous on ont ou où par parmi pas pendant peut peuvent plus plusieurs pour
            puis qu' quand que quel quelle quelques qui s' sa sans se selon sera ses si soit
            son sont sous sur tous tout toute toutes très un une vers vos votre vous y a"""
        ),
    ),
    "nl": Language(
        "Dutch",
        r"(?<!\w)['’][stn]\b",
        _words(_SHARED + " afb bijv blz bv dhr drs enz evt excl incl ing ir jl mevr mw nl zgn"),
        _words(
            """aan al alle als ben bij binnen daar dan dat de deze die dit door dus echter
            een elk elke en er geen haar had hadden heb hebben heeft hem het hier hij hoe hun
            ik in is je kan kon kunnen maar me meer men met mij mijn moet moeten na naar niet
            nog nu of om omdat onder ons onze ook op over per sinds te tegen terwijl tijdens
            toen tot tussen u uit uw van vanaf veel via volgens voor waar wanneer waren was
            wat we wel welke werd werden wie wij worden wordt zal ze zeer zich zij zijn zo
            zoals zonder zou zullen"""
        ),
    ),
    "es": Language(
        "Spanish",
        r"(?!)",
        _words(_SHARED + " aprox avda cap dra dto ee ej gral ing lic núm pág págs sra sta ud uu"),
        _words(
            """a al algunas algunos ante aquel así aunque bajo cada como con contra cual
            cuales cuando cuya cuyo de del desde donde durante e el él ella ellas ellos en
            entre era eran es esa ese eso esta está están estas este esto estos fue fueron ha
            había han hacia hasta hay la las le les lo los más me mediante mi mientras muy ni
            no nos nuestra nuestro o otra otras otro otros para pero por porque puede pueden
            que qué quien se según ser si sido sin sino sobre son su sus también tanto toda
            todas todo todos tras u un una unas unos y ya yo"""
        ),
    ),
    "de": Language(
        "German",
        r"(?!)",
        _words(
            _SHARED
            + """ abb abs abschn anm aufl bd bspw bzgl bzw dipl evtl gem ggf hrsg ing inkl insb
            jh kap lt mind mio mrd sog str usw vgl zzgl"""
        ),
        _words(
            """ab aber alle als also am an auch auf aus bei beim bis da dabei damit dann das
            dass dem den denn der deren des dessen die dies diese diesem diesen dieser dieses
            doch du durch ein eine einem einen einer eines er es für gegen haben hat hatte
            hier ich ihm ihn ihr ihre ihrem ihren ihrer im in ins ist jede jeder jedoch kann
            kein keine können man mehr mit muss müssen nach nicht noch nur ob oder ohne sehr
            sein seine seinem seinen seiner seit sich sie sind so soll sowie über um und uns
            unter vom von vor während war waren was wegen weil welche wenn wer werden wie wir
            wird wo wurde wurden zu zum zur zwischen"""
        ),
    ),
}


def built_in(code: str) -> Language:
    """Give a built-in language, or say how to work in another."""
    if code not in LANGUAGES:
        raise BuildError(
            f"language: `{code}` is not built in. Use one of {', '.join(sorted(LANGUAGES))}, "
            "name a spaCy model under `annotation.spacy_model` (or --spacy-model), or supply "
            "CoNLL-U files."
        )
    return LANGUAGES[code]


def function_words(code: str) -> frozenset[str]:
    """Give a language's articles, prepositions, pronouns and the like; none if not built in."""
    return LANGUAGES[code].function_words if code in LANGUAGES else frozenset()
