import sys

from dhsheet.cli.main import main

sys.exit(main())
