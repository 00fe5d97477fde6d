"""Run the first release, straight from the repository's history."""

import io
import os
import subprocess
import tarfile

import pytest

from tests.support.files import CHECKOUT
from tests.support.warehouse import finish

RELEASED = "37a1d6d"


class Released:
    def __init__(self, warehouse, folder):
        archive = subprocess.run(["git", "-C", CHECKOUT, "archive", RELEASED], capture_output=True)
        if archive.returncode:
            pytest.skip(f"this checkout's history lacks {RELEASED}")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        self.warehouse, self.folder = warehouse, folder

    def run(self, *arguments, code=0):
        variables = {"PYTHONPATH": str(self.folder), "DBT_TARGET_PATH": str(self.folder / "target")}
        return finish(self.warehouse.start(*arguments, env=os.environ | variables), code)
