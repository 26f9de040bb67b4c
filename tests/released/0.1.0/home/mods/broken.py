"""It fails, as `sim --json` must report."""


def register(app):
    raise RuntimeError("on purpose")
