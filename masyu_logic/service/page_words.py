"""The wording that the game's page loads as ``words.json``, so that it needs no engine to speak."""

import masyu_logic as ml


def page_words() -> dict[str, dict[str, str]]:
    """For each language, its name, its plural forms and its ``page.`` keys without that prefix."""
    return {
        tag: {
            key.removeprefix("page."): template
            for key, template in {**ml.wording(), "language.name": tag, **ml.wording(tag)}.items()
            if key.startswith(("page.", "plural.", "language."))
        }
        for tag in ml.LANGUAGES
    }
