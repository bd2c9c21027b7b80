"""The overview, search, the index, the hierarchy, categories and changes."""

import polars as pl
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from kbbuild.api.browsing import groups
from kbbuild.api.browsing.profile import Profile
from kbbuild.api.browsing.search import search, search_candidates
from kbbuild.api.browsing.tree import Tree
from kbbuild.store import changes_text
from kbbuild.store.changes import KINDS
from kbbuild.store.summary import build_counts
from kbbuild.web.site import Visit, route
from kbbuild.web.templating import url
from kbbuild.web.views.resources import downloads
from kbbuild.web.views.reviewing import open_counts
from kbbuild.workspace.comparing import differences
from kbbuild.workspace.releasing import releases_of

_SUGGESTED, _FOUND, _LISTED, _CHILDREN = 10, 50, 150, 40
_ORDERS = {"rank": "by rank", "frequency": "by frequency", "folded": "A to Z"}


def home(visit: Visit) -> Response:
    preview = visit.preview
    terms = groups.index(preview).filter(kind="term", is_name=False).sort("rank", nulls_last=True)
    return visit.page(
        "home",
        counts=build_counts(preview.build.tables) | {"concepts": len(preview.live)},
        terms=[preview.concepts[number] for number in terms["concept_id"][:45]],
        queues=open_counts(visit) if visit.curator else {},
        downloads=downloads(visit),
    )


def suggest(visit: Visit) -> Response:
    """Complete what is typed: a concept, or with `kind`, a decision's category or label."""
    preview, text, kind = visit.preview, visit.get("q"), visit.get("kind")
    if kind == "category":
        names = groups.categories(preview)["category"].to_list()
    elif kind == "label":
        profile = Profile(preview, visit.concept(visit.get("subject")))
        names = [row["form"] for row in profile.forms] + [row["label"] for row in profile.labels]
    else:
        hits = search(preview, text, _SUGGESTED)
        found = [(c, f"as {matched}" * (matched != c.label)) for c, matched in hits]
        if len(found) < _SUGGESTED:
            found += [(c, c.state) for c in search_candidates(preview, text, 3)]
        return JSONResponse(
            [
                {"label": c.label, "value": c.name, "url": url(c), "note": note}
                | {"frequency": c.frequency}
                for c, note in found
            ]
        )
    fitting = [name for name in dict.fromkeys(names) if text.strip().lower() in name.lower()]
    return JSONResponse([{"label": name, "value": name} for name in fitting[:_SUGGESTED]])


def results(visit: Visit) -> Response:
    preview, text = visit.preview, visit.get("q")
    hits = search(preview, text, _FOUND)
    best = preview["definitions"].filter(
        pl.col("concept_id").is_in([hit.concept.id for hit in hits]),
        best=True,
        language=preview.language,
    )
    return visit.page(
        "search",
        text=text,
        hits=hits,
        tree=Tree.of(preview),
        definitions=dict(best.select("concept_id", "text").rows()),
        candidates=search_candidates(preview, text, 20),
    )


def index(visit: Visit) -> Response:
    order, table = visit.choice("order", _ORDERS), groups.index(visit.preview)
    initial = pl.col("folded").str.head(1).str.to_uppercase().str.replace(r"\P{L}", "#")
    letters = table.select(initial.unique().sort()).to_series().to_list()
    if letter := visit.get("letter"):
        table = table.filter(initial == letter)
    if order != "frequency":
        table = table.sort(order, nulls_last=True, maintain_order=True)
    pager = visit.pager(len(table), _LISTED)
    concepts = [visit.preview.concepts[number] for number in table["concept_id"][pager.rows]]
    return visit.page(
        "index", concepts=concepts, pager=pager, letters=letters, orders=_ORDERS, order=order
    )


def hierarchy(visit: Visit) -> Response:
    tree = Tree.of(visit.preview)
    under = visit.concept(visit.get("under")) if visit.get("under") else None
    pager = visit.pager(tree.n_children(under), _LISTED)
    branch = tree.branch(under, most=_LISTED, start=pager.rows.start)
    return visit.page("hierarchy", branch=branch, pager=pager, tree=tree)


def branch(visit: Visit) -> Response:
    """Give the list that unfolding a concept shows."""
    under = visit.concept(visit.get("under"))
    return visit.page("branch", branch=Tree.of(visit.preview).branch(under, most=_CHILDREN))


def categories(visit: Visit) -> Response:
    table = groups.categories(visit.preview)
    pager = visit.pager(len(table), 60)
    return visit.page("categories", rows=table[pager.rows].to_dicts(), pager=pager)


def category(visit: Visit) -> Response:
    preview, name = visit.preview, visit.get("name")
    found = groups.categories(preview).filter(
        (pl.col("slug") == name) | (pl.col("category") == name)
    )
    if found.is_empty():
        raise HTTPException(404, f"`{name}` is not a category of this knowledge base.")
    row = found.row(0, named=True)
    members = groups.members(preview).filter(category=row["category"])
    pager = visit.pager(len(members), 100)
    built = preview.build["categories"].filter(pl.col("slug").eq_missing(row["slug"]))["category"]
    rows = members[pager.rows].to_dicts()
    return visit.page("category", category=row, built_name=built.first(), rows=rows, pager=pager)


def changes(visit: Visit) -> Response:
    root = visit.site.desk.root
    versions = [release.header.version for release in reversed(releases_of(root))]
    if not versions:
        return visit.page("changes", versions=versions)
    since, kind = visit.choice("since", versions), visit.choice("kind", ("", *KINDS))
    if not (visit.curator or visit.preview.build.settings.quotes):
        visit.require_curator()  # changed definitions quote the corpus
    found = visit.moment.edition.published.cached(
        ("changes", since), lambda: differences(root, since, None)
    )
    pager = visit.pager(len(found[kind]) if kind else 0, 100)
    rows = pager.rows if kind else slice(15)
    shown = {name: found[name][rows] for name in KINDS if found[name] and kind in ("", name)}
    return visit.page(
        "changes", versions=versions, changes=found, shown=shown, pager=pager, wording=changes_text
    )


ROUTES = [
    route("/", home),
    route("/suggest", suggest),
    route("/search", results),
    route("/concepts", index),
    route("/hierarchy", hierarchy),
    route("/branch", branch),
    route("/categories", categories),
    route("/category", category),
    route("/changes", changes),
]
