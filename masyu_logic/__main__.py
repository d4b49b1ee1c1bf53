"""``python -m masyu_logic`` is the ``masyu`` command."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="masyu")
