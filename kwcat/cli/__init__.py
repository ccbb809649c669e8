"""The command line: options in, one library call, result out."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from kwcat.base.errors import KwcatError
from kwcat.cli.assign import assign
from kwcat.cli.cache import cache
from kwcat.cli.categorize import categorize
from kwcat.cli.evaluate import evaluate
from kwcat.cli.extract import extract
from kwcat.cli.flags import as_flags
from kwcat.cli.similarity import similarity
from kwcat.cli.validate import validate


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except KwcatError as error:
            command = self.commands[str(context.invoked_subcommand)]
            raise click.ClickException(as_flags(str(error), command)) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # Click ends quietly on that.
                raise
            try:
                sys.stdout.flush()
            except OSError:  # Python would try again as it ends, and print a second error.
                with suppress(OSError):
                    sys.stdout.close()
            raise click.ClickException(f"Could not read or write: {error}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kwcat")
def main() -> None:
    """Turn a list of keywords into named categories, and choose how many there are."""
    # The stages run their own threads, so BLAS need not start any, and they make few cycles.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # Or Python would take the tables apart, object by object.
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.FileIO):
            # Without a buffer, as under PYTHONUNBUFFERED, a write may stop short in silence.
            buffer = io.BufferedWriter(io.FileIO(sys.stdout.fileno(), "w", closefd=False))
            sys.stdout = io.TextIOWrapper(buffer, sys.stdout.encoding)
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a character.


main.add_command(categorize)
main.add_command(assign)
main.add_command(extract)
main.add_command(similarity)
main.add_command(validate)
main.add_command(evaluate)
main.add_command(cache)
