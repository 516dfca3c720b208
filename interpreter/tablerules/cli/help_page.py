"""Lists the commands in `--help`, under a heading for each part of the work."""

from typing import Any

from typer.core import TyperGroup

from tablerules.cli.plain_values import with_short_cuts


def grouped(groups: dict[str, tuple[str, ...]]) -> type[TyperGroup]:
    class GroupedCommands(TyperGroup):
        def get_params(self, ctx: Any) -> list[Any]:
            return with_short_cuts(self, super().get_params(ctx))

        # Typer's own panels need Rich's help pages. The types of these arguments are private.
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            width = max(map(len, self.commands))
            room = formatter.width - width - 6
            for heading, names in groups.items():
                rows = [
                    (name.ljust(width), self.commands[name].get_short_help_str(room))
                    for name in names
                    if name in self.commands
                ]
                with formatter.section(heading):
                    formatter.write_dl(rows)

    return GroupedCommands
