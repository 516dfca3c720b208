"""Write down a card or tabletop game in YAML, then check it, play it and measure it."""

# The names of api.py are imported on first use. The command runs this file before any code of its
# own, and could not catch a Ctrl-C in here.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from tablerules.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "__all__" or not name.startswith("_"):
            api = import_module("tablerules.api")
            globals().update({one: getattr(api, one) for one in ("__all__", *api.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'tablerules' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
