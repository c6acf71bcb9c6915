"""Text out of files and pages. Only the worker and commands should import `reading`."""

import warnings

# Importing trafilatura warns of a proxy library that only its own downloader would use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
