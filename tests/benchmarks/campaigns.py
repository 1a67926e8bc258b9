"""The campaigns that are measured."""

import itertools
import shutil

from dhsheet.exchange.demo import create_demo


class Files:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count()

    def copy(self, kind):
        master = self.folder / f"{kind}.dhsheet"
        if not master.exists():
            create_demo(master)
        return shutil.copy(master, self.folder / f"{kind}-{next(self._numbers)}.dhsheet")
