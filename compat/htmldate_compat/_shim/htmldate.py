"""Found instead of the real htmldate only where the runner has put this folder on PYTHONPATH."""

import htmldate_compat

htmldate_compat.install()
