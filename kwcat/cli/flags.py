"""Messages name Python's arguments, in backticks. The command line shows its flags for them."""

import re
from collections.abc import Iterable, Mapping

import click

_ARGUMENT = re.compile(r"`(\w+)(?:=([^`]+))?`")


def as_flags(text: str, command: click.Command, aliases: Mapping[str, str] | None = None) -> str:
    """`aliases` gives the command's own name for an argument, where that differs."""
    flags = {option.name: max(option.opts, key=len) for option in command.params}

    def flag(found: re.Match[str]) -> str:
        name, value = (aliases or {}).get(found[1], found[1]), found[2]
        if name not in flags:
            return found[0]
        if value in (None, "True"):
            return flags[name]
        return f"{flags[name]} " + re.sub(r"""^["']([\w-]+)["']$""", r"\1", value)

    return _ARGUMENT.sub(flag, text)


def flagged(notes: Iterable[str], aliases: Mapping[str, str] | None = None) -> tuple[str, ...]:
    """The notes, with the flags of the command that is running."""
    return tuple(as_flags(note, click.get_current_context().command, aliases) for note in notes)
