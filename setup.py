"""Builds the compiled engine. It is optional, so clew installs where there is no C compiler."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

OPTIMIZE = os.environ.get("CLEW_OPTIMIZE", "-O3 -g0").split()
# Without fused multiply-adds, both engines add costs alike on every machine.
FLAGS = ["/fp:precise"] if sys.platform == "win32" else [*OPTIMIZE, "-ffp-contract=off"]

extensions = cythonize(
    [
        Extension(
            ".".join(source.with_suffix("").parts[1:]),
            [source.as_posix()],
            extra_compile_args=FLAGS,
        )
        for source in sorted(Path("src/clew/kernels").rglob("*.pyx"))
    ],
    build_dir="build",
    include_path=["src"],
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
for extension in extensions:
    extension.optional = True  # cythonize does not carry this setting over

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
