"""Stop or kill a run at a chosen step."""

# Runs the command line, and signals itself straight after the nth statement that holds some words.
SIGNALLED = """
import os, pathlib, shutil, signal, sys
from ingest.cli import main
from ingest.engines.base import Database
from ingest.hathifiles.land import load
from ingest.hathifiles.land import landing
from ingest.hathifiles.operate import undo
from dbt.adapters.sql import SQLConnectionManager

# A shell starts its background jobs, such as a CI runner, with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
number, count, words = int(sys.argv.pop(1)), int(sys.argv.pop(1)), sys.argv.pop(1)

def watch(owner, name):
    function = getattr(owner, name)
    def watched(*arguments, **options):
        global count
        result = function(*arguments, **options)
        if words in " ".join([name, *" ".join(map(str, arguments[1:2])).split()]):
            count -= 1
            if count == 0:
                os.kill(os.getpid(), number)
        return result
    setattr(owner, name, watched)

watch(SQLConnectionManager, "add_query")
watch(load.parsing, "refuse_bad_share")
watch(load, "write_rows")
watch(landing, "land_file")
watch(landing, "record_load")
watch(undo, "record_load")
watch(undo.Revision, "write")
watch(shutil, "copystat")
watch(pathlib.Path, "replace")
sys.exit(main())
"""


def signalled(warehouse, number, words, *arguments, nth=1):
    return warehouse.start(int(number), nth, words, *arguments, program=["-c", SIGNALLED])
