"""Which tests a parallel worker gets together."""

from xdist.scheduler import LoadFileScheduling

_WHOLE_FOLDERS = ("tests/console", "tests/clients", "tests/pushes")
"""Each starts a browser, a build or a stack, which a second worker would have to start again."""


class ByFileOrFolder(LoadFileScheduling):
    def _split_scope(self, nodeid):
        file = super()._split_scope(nodeid)
        folder = file.rpartition("/")[0]
        return folder if folder in _WHOLE_FOLDERS else file
