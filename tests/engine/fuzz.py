"""What the property tests share. FUZZ_EXAMPLES=20000 makes them search much further."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")),
    derandomize="FUZZ_EXAMPLES" not in os.environ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def made_of(*bits, most=30):
    return st.lists(st.sampled_from(bits), max_size=most).map("".join)


markdown = made_of(
    *("cat", "dog", "é", "e\u0301", "😀", "語", "’", "…", ".", "\u00a0", "\ufeff"),
    *(" ", " ", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "    "),
    *("*", "**", "_", "~~", "`", "[", "]", "](u)", "![", "&amp;", "\\", "<b>", "<br>", "[^n]"),
    *("# ", "- ", "1. ", "> ", "```", "---", "===", "|", "|-|", "<!--", "-->", "[cat]: u", "[ ] "),
)
