"""Markdown tables, and the figures in them."""

from collections.abc import Iterable, Mapping


def figure(value: float) -> str:
    """Two or three digits."""
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}" if value >= 0.01 else f"{value:.4f}"


def times(ratio: float) -> str:
    return figure(ratio) + "\N{MULTIPLICATION SIGN}"


def duration(*seconds: float | None) -> str:
    """Times in the unit that suits the least, with a dash for one that is missing."""
    least = min((s for s in seconds if s is not None), default=None)
    if least is None:
        return ""
    unit, scale = next((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)) if least >= s)
    return " / ".join("-" if s is None else figure(s / scale) for s in seconds) + f" {unit}"


def table(title: str, rows: Iterable[Mapping[str, str]]) -> str:
    """Empty columns are left out, and so is a first cell that repeats the one above. No rows give no text."""
    rows = list(rows)
    heads = [head for head in dict.fromkeys(h for row in rows for h in row) if any(row.get(head) for row in rows)]
    lines, above = ["| " + " | ".join(heads) + " |", "|---" * len(heads) + "|"], None
    for row in rows:
        first, *rest = (row.get(head, "") for head in heads)
        lines.append("| " + " | ".join(["" if first == above else first, *rest]) + " |")
        above = first
    return f"## {title}\n\n" + "\n".join(lines) + "\n\n" if rows else ""
