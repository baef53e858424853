"""Reading text as people save it, and writing files without ever leaving half of one."""

import codecs
import gzip
import io
import lzma
import os
import re
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from filetype import guess_extension

from treesay.errors import TreesayError

Source = str | os.PathLike[str] | IO[str] | IO[bytes]
# Sees a finished draft before it takes its file's place, and may raise to keep the old one.
Approval = Callable[[Path], object]

MAX_LINE = 1_000_000
# Treebanks pack about 10 to 1. The allowance lets small, very repetitive files through.
MAX_UNPACKING_RATIO = 200
UNPACKING_ALLOWANCE = 8_000_000

# The end of an overlong line is sought this many times as far as the limit.
_MOST_PIECES = 8
_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/[0-9]+)")
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {"gz": gzip.open, "xz": lzma.open}
# filetype knows many more kinds, but some by two letters with which a text may begin.
_FOREIGN = {
    **dict.fromkeys(["zip", "xlsx", "ods"], "a zip archive or a spreadsheet"),
    **dict.fromkeys(["doc", "docx", "odt", "xls"], "an Office document"),
    "pdf": "a PDF",
    "rtf": "rich text",
    "bz2": "packed with bzip2",
    "zst": "packed with zstd",
}


def source_name(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, str | os.PathLike):
        return "<stdin>" if source == "-" else os.fspath(source)
    return str(getattr(source, "name", "<text>"))


def read_lines(source: Source) -> Iterator[str]:
    """Stream the lines of a path, `-` (stdin) or an open file, without line ends or BOMs.

    Takes UTF-8, and UTF-16 or UTF-32 with a BOM; plain, gzip or xz; any line ending.
    """
    for line in lines_or_faults(source):
        if isinstance(line, TreesayError):
            raise line
        yield line


def lines_or_faults(source: Source, name: str = "") -> Iterator[str | TreesayError]:
    """`read_lines`, but a fault that spoils only one line comes in that line's place."""
    name = name or source_name(source)
    number = size = 0
    try:
        with ExitStack() as stack:
            text, raw = _open_text(source, name, stack)
            while whole := text.readline(MAX_LINE + 3):
                number, size = number + 1, size + len(whole)
                if size > UNPACKING_ALLOWANCE and raw:
                    _check_unpacking(size, raw.position, name)
                line = whole.rstrip("\r\n").lstrip("\ufeff")
                if "\0" in line:
                    fault = _binary(name, number)
                    if number == 1 or len(line) > MAX_LINE:
                        raise fault
                    yield fault
                elif len(line) > MAX_LINE:
                    size += _MOST_PIECES * MAX_LINE
                    yield _skip_long_line(text, whole, name, number)
                else:
                    yield line if line.isascii() else _if_utf8(line, name, number)
    except UnicodeError as error:
        cause = f"the text cannot be decoded ({error})"
        raise TreesayError(cause, "save it as UTF-8", file=name, line=number + 1) from error
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        cause = f"the compressed file is damaged or cut short ({error})"
        raise TreesayError(cause, "fetch or pack it again", file=name, line=number + 1) from error
    except OSError as error:
        raise _unreadable(name, error.strerror or str(error)) from error


def unquoted(cell: str) -> str:
    """A cell without the quotes that a spreadsheet put around it. A lone one is a word."""
    return cell[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', cell) else cell


def check_readable(path: str | os.PathLike[str]) -> None:
    """Fail early on a file that will be needed later. It is not opened, for it may be a pipe."""
    if path == "-":
        return
    try:
        if stat.S_ISDIR(Path(path).stat().st_mode):
            raise _unreadable(os.fspath(path), "it is a folder")
    except OSError as error:
        raise _unreadable(os.fspath(path), error.strerror or str(error)) from error


def _unreadable(name: str, reason: str) -> TreesayError:
    return TreesayError(
        f"cannot read it ({reason})", "check the path and its permissions", file=name
    )


def same_file(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> bool:
    """Whether writing `target` would replace `source`, for which `-` is stdin."""
    try:
        status = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, Path(target).stat())
    except (OSError, ValueError, AttributeError):  # No such file, or no stdin.
        return False


def _if_utf8(line: str, file: str, number: int) -> str | TreesayError:
    try:
        line.encode()
    except UnicodeEncodeError as error:
        cause = (
            f"character {error.start + 1} (byte 0x{ord(line[error.start]) & 0xFF:02X}) is not UTF-8"
        )
        fix = "save the file as UTF-8, for example with: iconv -f cp1252 -t utf-8"
        return TreesayError(cause, fix, file=file, line=number)
    return line


def _binary(file: str, number: int) -> TreesayError:
    cause = "the line holds NUL bytes, so this is binary data or UTF-16 without a BOM"
    return TreesayError(cause, "save it as UTF-8 text", file=file, line=number)


def _skip_long_line(text: IO[str], start: str, file: str, number: int) -> TreesayError:
    """Read to the end of an overlong line and return its error, or raise it if no end is near."""
    cause = f"the line is longer than the limit of {MAX_LINE:,} characters (1 MB)"
    fix = "check that this is a text file with line breaks"
    error = TreesayError(cause, fix, file=file, line=number)
    piece = start
    for _ in range(_MOST_PIECES):
        if not piece or piece.endswith("\n"):
            return error
        piece = text.readline(MAX_LINE)
    raise error


class _Borrowed(io.RawIOBase):
    """A caller's stream, which must stay open, and which as a pipe cannot tell its position."""

    def __init__(self, stream: Any) -> None:
        self._read, self.position = getattr(stream, "read1", stream.read), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        # The first bytes tell what kind of file it is, and a pipe may give them one at a time.
        while 0 < self.position + len(data) < 8 and (more := self._read(8 - len(data))):
            data += more
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


def _open_text(source: Source, name: str, stack: ExitStack) -> tuple[IO[str], _Borrowed | None]:
    """The text, and the bytes that it comes from."""
    stream: Any = source
    if source == "-":
        stream = getattr(sys.stdin, "buffer", sys.stdin) or io.BytesIO()
    elif isinstance(source, str | os.PathLike):
        stream = stack.enter_context(Path(source).open("rb"))  # noqa: SIM115
    if isinstance(stream.read(0), str):
        return stream, None
    stream = io.BufferedReader(raw := _Borrowed(stream))
    if unpack := _UNPACKERS.get(guess_extension(stream.peek())):
        stream = unpack(stream)
    start = stream.peek(4)
    if kind := _FOREIGN.get(guess_extension(start)):
        raise TreesayError(f"this is {kind}, not text", "save it as UTF-8 text", file=name)
    return io.TextIOWrapper(stream, _encoding(start), "surrogateescape"), raw


def _check_unpacking(unpacked: int, packed: int, name: str) -> None:
    if unpacked > UNPACKING_ALLOWANCE + MAX_UNPACKING_RATIO * packed:
        cause = f"it unpacks to more than {MAX_UNPACKING_RATIO} times its size, which is the limit"
        raise TreesayError(cause, "if you trust the file, unpack it first", file=name)


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8"


@contextmanager
def atomic_write(path: str | os.PathLike[str], approve: Approval = bool) -> Iterator[IO[bytes]]:
    """Write bytes to a file that takes the place of `path` only once the block has ended well.

    An unwritable path fails on entry. A device or a pipe is written to directly.
    """
    target = Path(path)
    try:
        if os.fspath(path).endswith(("/", os.sep)):
            raise IsADirectoryError("that is a folder's name")
        # /dev/stdout leads to a file if the shell redirected it, but must not replace that file.
        if _DESCRIPTOR.fullmatch(str(target)) or (target.exists() and not target.is_file()):
            with target.open("ab") as stream:
                yield stream
        else:
            with _replacing(target.resolve(), approve) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from error


def check_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, not after long work, if `atomic_write` would. Nothing is left behind."""
    with suppress(_Abandoned), atomic_write(path):
        raise _Abandoned


class _Abandoned(Exception):
    pass


def _unwritable(path: str | os.PathLike[str], error: OSError) -> TreesayError:
    cause = f"cannot write it ({error.strerror or error})"
    fix = "choose a file in a folder that exists, is writable and has room"
    return TreesayError(cause, fix, file=os.fspath(path))


def remove_drafts(targets: Iterable[Path]) -> None:
    """Remove what `atomic_write` left of these files in processes that were killed outright."""
    wanted = {(target.parent, target.name[:100]) for target in targets}
    for folder in {folder for folder, _ in wanted}:
        for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.part"):
            if (folder, draft.name[1:].rsplit(".", 2)[0]) in wanted:
                draft.unlink(missing_ok=True)


@contextmanager
def _replacing(target: Path, approve: Approval) -> Iterator[IO[bytes]]:
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if target.exists():
                target.open("ab").close()  # Renaming would get past a read-only file.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        approve(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
