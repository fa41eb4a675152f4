"""Print, for pip, the Python packages that Binder's image has before ours are added.

repo2docker lists them as conda files. Usage: python .ci/binder_pins.py 3.14
"""

import re
import sys
from importlib.resources import files

PIP_NAMES = {
    "brotli-python": "brotli",
    "nbconvert-core": "nbconvert",
    "python-fastjsonschema": "fastjsonschema",
    "python-tzdata": "tzdata",
}
CONDA_ONLY = re.compile(r".*-with-.*|cached_property|cpython|icu|python-gil")
# The replay has no hub and makes no outside request. A mirror may lack these versions.
UNUSED = re.compile(r"certifi|jupyterhub-.*")

lock = files("repo2docker") / "buildpacks" / "conda"
text = (lock / f"environment.py-{sys.argv[1]}-linux-64.lock").read_text()
for name, version in re.findall(r"/([^/]+)-([^-/]+)-py[^-/]*#", text):
    if not (CONDA_ONLY.fullmatch(name) or UNUSED.fullmatch(name)):
        print(f"{PIP_NAMES.get(name, name)}=={version}")
