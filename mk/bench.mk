# make bench           every operation in every language, beside its peers; see docs/performance.md
#   BENCH=arguments    such as 'pca kpca --size small', or --help
#   YARDSTICK=folder   the PyTorch baselines, with the folder data beside it
#   PEER_PYTHON=python an interpreter that has the peers; by default they are installed into build/peers
# make accuracy        agreement with the peers, and the quality of trained models; needs YARDSTICK
.PHONY: bench accuracy

PEERS := $(abspath $(BUILD))/peers
PEERS_READY := $(if $(PEER_PYTHON),,$(PEERS)/ready)
# Idle OpenMP threads would otherwise hold a core for 200 ms after each turn of a peer.
WITH_PEERS := KMP_BLOCKTIME=5 PYTHONPATH=.:bindings/python:$(YARDSTICK) $(or $(PEER_PYTHON),$(PEERS)/bin/python)
DRIVERS := $(addprefix $(BUILD)/bench/driver-,go c fortran)

# That the drivers still compile.
test-integration: $(DRIVERS)

# PyTorch for the processor alone is far smaller from conda-forge than from PyPI.
$(PEERS)/ready:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or set PEER_PYTHON: see mk/bench.mk" >&2; exit 1; }
	@echo "Installing the peers from conda-forge into $(PEERS)"
	micromamba create --yes --quiet --prefix $(PEERS) --override-channels --channel conda-forge \
		python=3.11 'pytorch=*=cpu*' scikit-learn pip
	$(PEERS)/bin/python -m pip install --quiet --disable-pip-version-check \
		botorch egobox geomloss greenlet optuna pot scikit-dimension
	@touch $@

$(BUILD)/bench/driver-go: always
	go build -o $@ ./bench/speed/hosts/go

$(BUILD)/bench/driver-c: bench/speed/hosts/driver.c include/latentopt.h | $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(WARNINGS) -O2 -o $@ $< $(LINK)

$(BUILD)/bench/driver-fortran: bindings/fortran/latentopt.f90 bench/speed/hosts/driver.f90 | $(LIBRARY) compilers
	@mkdir -p $(@D)
	gfortran -O2 -J$(@D) -o $@ $^ $(LINK)

bench: all python $(DRIVERS) $(PEERS_READY)
	@scripts/need /usr/bin/time=time zstd
	$(WITH_PEERS) -m bench.speed --build $(BUILD) $(if $(YARDSTICK),--yardstick $(YARDSTICK)) $(BENCH)

# The last script trains the built-in model's recipe three times.
accuracy: all python $(PEERS_READY)
	@test -d "$(YARDSTICK)" || { echo "usage: make accuracy YARDSTICK=folder" >&2; exit 1; }
	@scripts/need xfoil
	$(WITH_PEERS) -m bench.accuracy.spectral
	$(WITH_PEERS) -m bench.accuracy.sinkhorn $(YARDSTICK)/../data/uiuc-paper/train.npy
	$(WITH_PEERS) -m bench.accuracy.dimension $(YARDSTICK)/../data/uiuc-paper/train.npy
	$(WITH_PEERS) -m bench.accuracy.thickness $(COMMAND) $(YARDSTICK)/../data/uiuc
	$(WITH_PEERS) -m bench.accuracy.training $(YARDSTICK)/../data/uiuc-paper
	$(WITH_PEERS) -m bench.accuracy.held_out $(YARDSTICK)/../data/uiuc $(BUILTIN_STEPS) $(BUILTIN_VARIATION)
