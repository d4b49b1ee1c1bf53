"""The promises to earlier releases. Each folder holds what that release wrote, and is never edited."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))
