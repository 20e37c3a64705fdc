"""A PDF as poppler reads it."""

import re
import shutil
import subprocess

import pytest


class Pdf:
    def __init__(self, data):
        if not shutil.which("pdftotext"):
            pytest.skip("No poppler: install it (`apt install poppler-utils`).")
        self.data = data
        pages = self._run("pdftotext", "-raw", "-", "-").split("\f")[:-1]
        self.pages = [re.sub(f"(?m)^{n}$", "", page, count=1) for n, page in enumerate(pages, 1)]
        self.text = " ".join(" ".join(self.pages).split())
        # A word that a page breaks is still there.
        self.letters = self.text.replace(" ", "")

    def _run(self, *command):
        done = subprocess.run(command, input=self.data, capture_output=True, check=True)
        return done.stdout.decode()

    @property
    def images(self):
        """The width and height of each."""
        rows = [row.split() for row in self._run("pdfimages", "-list", "-").splitlines()[2:]]
        return [(int(row[3]), int(row[4])) for row in rows if row[2] == "image"]

    @property
    def addresses(self):
        return {row.split()[-1] for row in self._run("pdfinfo", "-url", "-").splitlines()[1:]}

    @property
    def places(self):
        """The page of each place that a link inside the PDF leads to, by its name."""
        listed = self._run("pdfinfo", "-dests", "-")
        return {name: int(page) for page, name in re.findall(r'(\d+) \[.*\] "(.*)"', listed)}
