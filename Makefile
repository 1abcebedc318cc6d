PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(wildcard src/clew/kernels/*/*.pyx src/clew/kernels/*/*.pxd)

.PHONY: demo test lint sanitize bench pictures clean

demo: .venv/built
	$(BIN)/clew solve example:maze

test: .venv/built .venv/with-test
	$(BIN)/pytest -q

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(KERNELS)
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings

# The kernels' tests, on a separate build under AddressSanitizer and UBSan. Needs GCC on Linux.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: .venv/with-test
	rm -rf build/sanitized
	CFLAGS="$(SANITIZERS) -fno-wrapv" LDFLAGS="$(SANITIZERS)" CLEW_OPTIMIZE="-O1 -g1" $(BIN)/python setup.py -q \
		build --build-base build/sanitized --build-lib build/sanitized/lib
	CI=true PYTHONPATH=build/sanitized/lib PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" $(BIN)/pytest -q --capture=sys tests/kernels tests/formats/test_round_trips.py

# CLEW_DATA names a folder with Moving AI maps under movingai/. ONLY picks parts, such as "maps".
bench: .venv/built .venv/with-bench
	$(BIN)/python -m benchmarks $(ONLY)

pictures: .venv/built .venv/with-test
	$(BIN)/python -m docs.pictures

clean:
	rm -rf .venv build dist src/*.egg-info src/clew/kernels/*/*.so

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: pyproject.toml setup.py $(KERNELS) | $(BIN)/python
	@echo "Installing clew into .venv and compiling its engine. This takes a minute."
	$(BIN)/pip install -q -e .
	$(BIN)/python -m compileall -q src
	touch $@

# An extra's packages alone: installing clew[extra] would compile the engine again.
.venv/with-%: pyproject.toml | .venv/built
	$(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'], sep='\n')" > $@.txt
	$(BIN)/pip install -q -r $@.txt
	touch $@
