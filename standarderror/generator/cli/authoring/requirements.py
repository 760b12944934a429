"""The requirements file with which CI installs what the author has now."""

import json
import re
from importlib import metadata
from urllib.parse import urlsplit

PACKAGE = "standarderror"
FILL_IN = (
    "git+https://example.invalid/standarderror.git@COMMIT"
    "  # FILL IN: the git URL and the commit to install standarderror from"
)
HEADER = """\
# What CI installs: the versions that the lectures were pinned with.
# Add each package that a lecture imports, and change a version here when you upgrade it.
"""


def requirements() -> str:
    origin = install_line(metadata.distribution(PACKAGE).read_text("direct_url.json"))
    versions = (f"{name}=={version}\n" for name, version in sorted(_dependencies().items()))
    return f"{HEADER}{origin}\n{''.join(versions)}"


def install_line(direct_url: str | None) -> str:
    """The package is in no index, where its bare name could be taken by anyone."""
    origin = json.loads(direct_url or "{}")
    url, source = urlsplit(origin.get("url", "")), origin.get("vcs_info", {})
    scheme = url.scheme.removeprefix("git+")
    if source.get("vcs") != "git" or scheme not in ("https", "http", "ssh", "git"):
        return FILL_IN
    # Over SSH, the user `git` is part of the address. Any other user may be a token.
    user = "git@" if (scheme, url.username) == ("ssh", "git") else ""
    folder = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    host = url.netloc.rpartition("@")[2]
    return f"git+{scheme}://{user}{host}{url.path}@{source['commit_id']}{folder}"


def _dependencies() -> dict[str, str]:
    """What the package needs, however indirectly, as far as it is installed here."""
    versions: dict[str, str] = {}
    pending = list(metadata.requires(PACKAGE) or ())
    while pending:
        requirement = pending.pop()
        name = re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()
        # What only one system needs would not install on another.
        if name in versions or re.search(
            r";.*\b(extra|sys_platform|platform_system)\b", requirement
        ):
            continue
        for distribution in metadata.distributions(name=name):
            versions[name] = distribution.version
            pending += distribution.requires or ()
            break
    return versions
