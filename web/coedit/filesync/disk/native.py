"""What some systems can tell or do about a file, beyond the portable calls."""

import ctypes
import errno
import os
import signal
import stat
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

if sys.platform == "linux":
    import fcntl

_AT_FDCWD, _NO_REPLACE, _SWAP = -100, 1, 2
# These refuse a lease whenever their server has not granted one, whoever has the file open.
_NETWORK_FILE_SYSTEMS = ("nfs", "nfs4", "cifs", "smb3")
# The kernel works these out from the content.
_DERIVED_ATTRIBUTES = ("security.ima", "security.evm")


def exchange(one: Path, other: Path) -> bool:
    """Swaps two files in one step. False if that did not happen, for whatever reason."""
    first, second = os.fsencode(one), os.fsencode(other)
    if sys.platform == "linux":
        swap = getattr(ctypes.CDLL(None), "renameat2", None)
        return swap is not None and swap(_AT_FDCWD, first, _AT_FDCWD, second, _SWAP) == 0
    if sys.platform == "darwin":
        return bool(ctypes.CDLL(None).renamex_np(first, second, _SWAP) == 0)
    return False


def rename_new(source: Path, target: Path) -> None:
    """Never in the place of another file. Where the system can, that is checked in one step."""
    if sys.platform == "linux" and (rename := getattr(ctypes.CDLL(None), "renameat2", None)):
        if rename(_AT_FDCWD, os.fsencode(source), _AT_FDCWD, os.fsencode(target), _NO_REPLACE) == 0:
            return
    # A disk that is blind to case finds the file itself under its new name.
    if target.name in os.listdir(target.parent) or (
        os.path.lexists(target) and not os.path.samestat(source.lstat(), target.lstat())
    ):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
    os.rename(source, target)


def copy_access(source: Path, target: Path) -> None:
    """Gives `target` the same owner, group, mode and extended attributes, which hold any ACL."""
    wanted, found = source.stat(), target.stat()
    if sys.platform != "win32" and (wanted.st_uid, wanted.st_gid) != (found.st_uid, found.st_gid):
        os.chown(target, wanted.st_uid, wanted.st_gid)
    if sys.platform == "linux":
        attributes, present = _attributes(source), _attributes(target)
        for name in present.keys() - attributes.keys():  # such as the folder's default ACL
            os.removexattr(target, name)
        for name, value in attributes.items() - present.items():
            os.setxattr(target, name, value)
    target.chmod(stat.S_IMODE(wanted.st_mode))


def _attributes(path: Path) -> dict[str, bytes]:
    if sys.platform != "linux":
        return {}
    names = []
    with suppress(OSError):  # not every file system has any
        names = os.listxattr(path)
    return {name: os.getxattr(path, name) for name in names if name not in _DERIVED_ATTRIBUTES}


def has_writer(descriptor: int) -> bool:
    """Whether a program is known to have the file open for writing. Pass one opened to read."""
    if sys.platform != "linux":
        return False
    granted = _lease(descriptor, fcntl.F_RDLCK)
    if granted:
        _lease(descriptor, fcntl.F_UNLCK)
    return bool(writers_of(os.fstat(descriptor))) if granted is None else not granted


def take_write_lease(descriptor: int) -> bool:
    """Makes whoever opens the file wait until this is closed, where the system can.

    False if another program is known to have it open already.
    """
    return sys.platform != "linux" or _lease(descriptor, fcntl.F_WRLCK) is not False


def _lease(descriptor: int, kind: int) -> bool | None:
    """Whether it was granted. None where there are no leases, as on another user's file."""
    if sys.platform != "linux" or _is_on_network(os.fstat(descriptor).st_dev):
        return None
    try:
        # Breaking a lease sends a signal: pick a harmless one.
        fcntl.fcntl(descriptor, fcntl.F_SETSIG, signal.SIGURG)
        fcntl.fcntl(descriptor, fcntl.F_SETLEASE, kind)
    except OSError as error:
        return False if isinstance(error, BlockingIOError) else None
    return True


@cache
def _is_on_network(device: int) -> bool:
    with suppress(OSError):
        for mount in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
            if mount.split()[2] == f"{os.major(device)}:{os.minor(device)}":
                return mount.partition(" - ")[2].split()[0] in _NETWORK_FILE_SYSTEMS
    return False


def writers_of(file: os.stat_result) -> list[str]:
    """The programs that have the file open for writing, of those that this user may look at."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if any(_writes_to(entry, file) for entry in (process / "fd").iterdir()):
                name = (process / "comm").read_text(errors="replace").strip()
                found.append(f"{name}, process {process.name}")
    return found


def _writes_to(entry: Path, file: os.stat_result) -> bool:
    with suppress(OSError):  # it was closed meanwhile
        return bool(entry.lstat().st_mode & stat.S_IWUSR) and os.path.samestat(entry.stat(), file)
    return False
