"""Print the folder for modules under a prefix. Meson's own choice is one that Debian's Python does not search."""
import site
import sys
from pathlib import Path

prefix = Path(sys.argv[1])
searched = [Path(folder) for folder in (*site.getsitepackages(), site.getusersitepackages())]
usual = prefix / "lib" / "python{}.{}".format(*sys.version_info) / "site-packages"
print(next((folder for folder in searched if folder.parent.parent == prefix / "lib"), usual).relative_to(prefix))
