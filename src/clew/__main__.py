"""The entry point of `clew`, and of `python -m clew`."""

import gc


def run() -> None:
    """Modules make no garbage, so the collector is spared its walks over them, now and at exit."""
    gc.disable()
    from clew.cli import flags, main  # noqa: F401

    gc.freeze()
    gc.enable()
    main.main()


if __name__ == "__main__":
    run()
