"""Files from a form. They go through the commands' own readers, and so meet the same limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from rollbox.base.errors import RollboxError
from rollbox.scorebook.store import other_book

MAX_UPLOAD_BYTES = other_book.MAX_BYTES  # the largest file that any command reads


@contextmanager
def saved(upload: FileStorage | None) -> Iterator[Path]:
    """The upload as a file. Errors call it by the name that the user knows."""
    if not (upload and upload.filename):
        raise RollboxError("no file was chosen. Choose one first.")
    with TemporaryDirectory(prefix="rollbox-") as folder:
        path = Path(folder, secure_filename(upload.filename)[-100:] or "upload")
        upload.save(path)
        try:
            yield path
        except RollboxError as error:
            raise RollboxError(str(error).replace(str(path), f"'{upload.filename}'")) from error
