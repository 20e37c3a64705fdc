"""Holds the page that the editor prints and downloads to the server's export."""

import re

from tests.tools.dialect.github import cleaned, structure
from tests.tools.dialect.readers import export, first_difference, without_furniture

_FRONT_MATTER = re.compile(r'<pre class="front-matter">.*?</pre>', re.DOTALL)


def difference(text, drawn):
    printed = _FRONT_MATTER.sub("", drawn.paper).replace(" data-src=", " src=")
    pages = (cleaned(without_furniture(page)) for page in (printed, export(text)))
    ours, theirs = (structure(page, more=("id",)) for page in pages)
    if re.search(r"!!!|\?\?\?", text):  # the export leaves a callout's only paragraph bare
        ours, theirs = (re.sub("</?p>", "", each) for each in (ours, theirs))
    return None if ours == theirs else first_difference(ours, theirs)
