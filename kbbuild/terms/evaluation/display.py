"""Show a comparison as text, and as a plot."""

import io
import json
import textwrap

from kbbuild.terms.evaluation.comparison import Comparison

PLOT_FORMATS = ("svg", "png", "pdf")
_PLOTTED = 8


def as_json(comparison: Comparison, n: int | None) -> str:
    """Give all the figures, for programs."""
    name, first = next(iter(comparison.rankings.items()))
    selection = comparison.selection.set_figures() if comparison.selection else {}
    summary = {"method": name, "n_gold": first.n_gold, "n": n or first.n_gold}
    summary |= {key: round(value, 4) for key, value in selection.items()}
    skipped = {method: need for need, methods in comparison.skipped.items() for method in methods}
    methods = comparison.table(n).to_dicts()
    return json.dumps(summary | {"methods": methods, "skipped": skipped}, indent=2)


def as_text(comparison: Comparison, n: int | None) -> str:
    """Give the table of methods, with what a reader needs to understand it."""
    in_use, first = next(iter(comparison.rankings.items()))
    table = comparison.table(n).drop("total_recall")
    width = max(len(name) for name in ["method", *comparison.rankings]) + 2
    lines = [
        f"Gold list: {first.n_gold:,} terms. Ranking: {len(first.correct):,} forms, which hold "
        f"{first.recall(len(first.correct)):.1%} of them. N = {n or first.n_gold:,}.",
        "",
        "method".ljust(width) + "".join(f"{h:>7}" for h in "P@100 P@N R@N F1@N AP NAP".split()),
    ]
    for name, *figures in table.iter_rows():
        shown = f"{name} *" if name == in_use and len(table) > 1 else name
        lines.append(shown.ljust(width) + "".join(f"{figure:7.3f}" for figure in figures))
    notes = [f"* The method in use: {in_use}."] if len(table) > 1 else []
    if selection := comparison.selection:
        precision, recall, f1 = selection.set_figures().values()
        notes.append(
            f"Selected: {len(selection.correct):,} forms, with precision {precision:.3f}, "
            f"recall {recall:.3f} and F1 {f1:.3f}."
        )
    for need, methods in comparison.skipped.items():
        notes.append(f"Not run: {', '.join(methods)}. Needed: {need}")
    wrapped = [textwrap.fill(note, 100, subsequent_indent="  ") for note in notes]
    return "\n".join([*lines, "", *wrapped]).rstrip()


def as_plot(comparison: Comparison, kind: str) -> bytes:
    """Plot precision by depth and by recall, for the method in use and the best of the others."""
    import matplotlib
    from matplotlib.figure import Figure

    in_use, first = next(iter(comparison.rankings.items()))
    names = list(dict.fromkeys([in_use, *comparison.table()["method"]]))[:_PLOTTED]
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    by_depth, by_recall = figure.subplots(1, 2, sharey=True)
    for name in names:
        judged = comparison.rankings[name]
        curve, width = judged.curve(), 2.5 if name == in_use else 1
        # A file's name may hold dollar signs, which would be read as mathematics.
        label = f"{name} (AP {judged.average_precision():.3f})".replace("$", r"\$")
        by_depth.plot(curve["n"], curve["precision"], linewidth=width)
        by_recall.plot(curve["recall"], curve["precision"], linewidth=width, label=label)
    by_depth.axvline(first.n_gold, color="grey", linestyle=":")
    by_depth.set(xlabel="Forms taken (dotted: the gold list's size)", ylabel="Precision")
    by_depth.set(xscale="log", ylim=(0, 1.02))
    by_recall.set(xlabel="Recall", xlim=(0, 1))
    by_recall.legend(loc="upper right", fontsize="small")
    image = io.BytesIO()
    # Without a fixed salt and an empty date, each run would give different bytes.
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with matplotlib.rc_context({"svg.hashsalt": "kbbuild"}):
        figure.savefig(image, format=kind, metadata=undated)
    return image.getvalue()
