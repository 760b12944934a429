"""The made-up address at which a page is printed, and what its links mean away from there."""

import ipaddress
from urllib.parse import unquote, urljoin, urlsplit

# No such host can exist. The site is in a folder, so that a link to `/x` is not taken for ours.
ORIGIN = "https://course.invalid"
SITE = f"{ORIGIN}/site/"


def path_in_site(url: str, root: str = SITE) -> str | None:
    """The file that `url` asks for, if it lies in the site whose address is `root`."""
    address = url.partition("#")[0].partition("?")[0]
    if not root or not address.startswith(root):
        return None
    path = unquote(address.removeprefix(root))
    return f"{path}index.html" if address.endswith("/") else path


def public_url(url: str, root: str) -> str:
    """Where a link leads for any reader, if the site is published at `root`. Else ""."""
    if url.startswith(SITE):
        url = root and root + url.removeprefix(SITE)
    elif url.startswith(f"{ORIGIN}/"):
        url = root and urljoin(root, url.removeprefix(ORIGIN))
    return "" if _is_local(url) else url


def _is_local(url: str) -> bool:
    try:
        address = urlsplit(url)
    except ValueError:
        return True
    host = address.hostname or ""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        # A scheme of one letter is a Windows drive.
        is_a_path = address.scheme in ("file", "blob") or len(address.scheme) < 2
        return is_a_path or host.rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified
