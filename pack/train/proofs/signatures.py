"""Prints a question and the true default for parameters of Python's standard library.

Give it the folder of the manual, and run it with the Python that the manual describes.
It takes each function and class that the manual has an entry for, and each parameter
that the entry names and whose default is a plain value. The last column is the default
as the manual spells it, which may be the name of a constant.
"""

import html
import importlib
import inspect
import re
import sys
import warnings
from pathlib import Path

ENTRY = re.compile(r'<dt class="sig sig-object py" id="([\w.]+)">(.*?)</dt>', re.DOTALL)
PARAMETER = re.compile(r'<em class="sig-param">(.*?)</em>', re.DOTALL)
PLAIN = (bool, int, float, str, bytes, type(None))


def signature_of(name: str) -> inspect.Signature | None:
    module, _, member = name.rpartition(".")
    try:
        return inspect.signature(getattr(importlib.import_module(module or "builtins"), member))
    except (ImportError, AttributeError, TypeError, ValueError):
        return None


def shown_defaults(markup: str) -> dict[str, str]:
    """Returns each parameter of an entry with the default that its markup shows, or ""."""
    texts = (html.unescape(re.sub(r"<[^>]*>", "", item)) for item in PARAMETER.findall(markup))
    return {name: value for name, _, value in (text.partition("=") for text in texts)}


def main() -> None:
    warnings.simplefilter("ignore")
    for page in sorted(Path(sys.argv[1], "library").glob("*.html")):
        for name, markup in ENTRY.findall(page.read_text(encoding="utf-8")):
            signature = signature_of(name)
            shown = shown_defaults(markup)
            for parameter in signature.parameters.values() if signature else []:
                if parameter.name in shown and type(parameter.default) in PLAIN:
                    question = f"What is the default value of {parameter.name} in {name}?"
                    print(question, repr(parameter.default), "", shown[parameter.name] or "?", sep="\t")


if __name__ == "__main__":
    main()
