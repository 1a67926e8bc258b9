import sys

from dhsheet.cli.main import script

sys.exit(script())
