"""The wording that the game's page loads as ``words.json``, so that it needs no engine to speak."""

import masyu_logic as ml


def page_words() -> dict[str, dict[str, str]]:
    """For each language, its name, its plural forms and its ``page.`` keys without that prefix."""
    return {tag: _table(tag) for tag in ml.LANGUAGES}


def _table(tag: str) -> dict[str, str]:
    return {
        key.removeprefix("page."): text
        for key, text in ml.wording({"language.name": tag, **ml.wording(tag)}).items()
        if key.startswith(("page.", "plural.", "language."))
    }
