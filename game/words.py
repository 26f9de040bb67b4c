"""Text that is fit to show."""


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def tidy_name(name: object) -> str:
    """A name from a file, fit to show on one line."""
    return " ".join(printable(name[:400]).split())[:80].strip() if isinstance(name, str) else ""
