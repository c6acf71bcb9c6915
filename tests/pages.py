"""Reading rendered pages."""

import re


def figures_on(html):
    """Each figure of a summary, as in "3 sentences"."""
    pairs = re.findall(r"<dt>([^<]*)</dt><dd>([^<]*)</dd>", html)
    return [f"{value} {label}" for label, value in pairs]
