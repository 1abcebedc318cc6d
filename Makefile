PYTHON ?= python3
BIN := .venv/bin
KERNELS := $(shell find src -name '*.pyx' -o -name '*.pxd')
# One test process for each core, so NumPy gets no threads of its own.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 \
	$(BIN)/pytest -q --numprocesses auto --dist worksteal
INSTALL := $(BIN)/pip install -q
# The earlier commit that the benchmark runs as a peer.
BASELINE ?= fc2c289

# Most modules of the extras are never imported, so each is compiled to bytecode on its first use.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick lint sanitize portable bench docs pictures messages clean

demo: .venv/built
	$(BIN)/clew solve example:maze

test: .venv/built .venv/with-test
	$(PYTEST)

quick: .venv/built .venv/with-test
	$(PYTEST) --quick

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python .ci/complexity.py src tests benchmarks docs examples setup.py .ci
	$(BIN)/python .ci/messages.py --check
	$(BIN)/mypy
	PYTHONPATH=src $(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" cython-lint $(KERNELS)
	npx --yes @biomejs/biome@2.6.12 ci --error-on-warnings
	rm -rf build/js && mkdir -p build/js/player
	cp src/clew/playground/static/*.js build/js && cp src/clew/views/player/assets/*.js build/js/player
	npx --yes --package typescript@5.9.3 tsc --project tsconfig.json

# The kernels' tests, on a separate build under AddressSanitizer and UBSan. Needs GCC on Linux.
# For a report that also says where the block was allocated, set ASAN_OPTIONS=malloc_context_size=30.
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: .venv/built .venv/with-test
	rm -rf build/sanitized
	CFLAGS="$(SANITIZERS)" LDFLAGS="$(SANITIZERS)" CLEW_OPTIMIZE="-O1 -g1" $(BIN)/python setup.py -q \
		build --build-base build/sanitized --build-lib build/sanitized/lib
	CI=true PYTHONPATH=build/sanitized/lib PYTHONMALLOC=malloc \
		ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0:$$ASAN_OPTIONS \
		LD_PRELOAD="$$($(CC) -print-file-name=libasan.so)" $(PYTEST) --capture=sys \
		tests/kernels tests/formats/test_round_trips.py

# CLEW_DATA names a folder with Moving AI maps under movingai/. ONLY picks parts, such as "maps".
bench: .venv/built .venv/with-bench build/baseline/$(BASELINE)
	CLEW_BASELINE=build/baseline/$(BASELINE) $(BIN)/python -m benchmarks $(ONLY)

build/baseline/%: | .venv/build-tools
	rm -rf $@.source && mkdir -p $@.source
	git archive $* | tar -x -C $@.source
	$(INSTALL) --no-deps --no-build-isolation --target $@ ./$@.source
	rm -rf $@.source

# Other Pythons, processors and systems. Needs Debian and micromamba. ONLY picks parts, such as "3.14".
portable: .venv/built .venv/with-portable
	.ci/portable/run $(ONLY)

# The site, in build/site, with the playground and the course. Needs npm.
docs: .venv/built .venv/with-docs
	rm -rf build/site docs/api
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --doctree-dir build/doctrees docs build/site
	$(BIN)/clew site build/site/playground

# Adds new messages to each catalogue, drops stale ones, and compiles it.
messages: .venv/with-test
	$(BIN)/python .ci/messages.py

pictures: .venv/built .venv/with-test
	$(BIN)/python -m docs.pictures
	$(BIN)/python -m docs.page_pictures > /dev/null

clean:
	rm -rf .venv build dist docs/api docs/gallery src/*.egg-info
	find src -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Only the kernels that changed are compiled. Deleting first drops any that lost their source.
.venv/built: pyproject.toml setup.py $(KERNELS) | .venv/dependencies
	@echo "Installing clew into .venv and compiling its engine. The first time takes a minute."
	find src -name '*.so' -delete
	$(INSTALL) --no-build-isolation -e .
	$(BIN)/python -m compileall -q src
	touch $@

# Prints the list of packages that a Python expression takes from pyproject.toml, `toml`.
listed = $(BIN)/python -c "import tomllib; toml = tomllib.load(open('pyproject.toml', 'rb')); print(*$(1), sep='\n')"

.venv/build-tools: pyproject.toml | $(BIN)/python
	$(call listed,toml['build-system']['requires']) > $@.txt
	$(INSTALL) --no-compile -r $@.txt
	touch $@

.venv/dependencies: pyproject.toml | .venv/build-tools
	$(call listed,toml['project']['dependencies']) > $@.txt
	$(INSTALL) -r $@.txt
	touch $@

# An extra's packages without clew itself, so that linting needs no compiled engine.
.venv/with-%: pyproject.toml | .venv/dependencies
	$(call listed,toml['project']['optional-dependencies']['$*']) > $@.txt
	$(INSTALL) --no-compile -r $@.txt
	touch $@
