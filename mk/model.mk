# make builtin DATA=folder: train the built-in model on a folder of coordinate files.
# make bench-models SHARED=folder PEER_PYTHON=python: its fit, and training beside PyTorch; see docs/performance.md.
# make bench-operations [KINDS=...]: each operation of each kind.
.PHONY: builtin bench-models bench-operations

BUILTIN_STEPS := 40000
BUILTIN_VARIATION := 0.5
BUILTIN_NOTE := Trained on the UIUC Airfoil Coordinates Database (M. Selig and contributors), \
	with the additions collected in AeroSandbox (P. Sharpe, MIT licence).

builtin: $(COMMAND)
	@test -d "$(DATA)" || { echo "usage: make builtin DATA=folder" >&2; exit 1; }
	$(COMMAND) train "$(DATA)" --steps $(BUILTIN_STEPS) --variation $(BUILTIN_VARIATION) \
		--note "$(BUILTIN_NOTE)" --force -o sdk/builtin.lopt

bench-models: python
	@test -d "$(SHARED)/yardstick" || { echo "usage: make bench-models SHARED=folder PEER_PYTHON=python" >&2; exit 1; }
	export PYTHONPATH=bindings/python:$(SHARED)/yardstick; \
	$(PEER_PYTHON) bench/models/held_out.py $(SHARED)/data/uiuc $(BUILTIN_STEPS) $(BUILTIN_VARIATION) && \
	$(PEER_PYTHON) bench/models/training.py $(SHARED)/data/uiuc-paper

bench: bench-operations

bench-operations: all python $(VENV)/ready
	@scripts/need /usr/bin/time=time
	go build -o $(BUILD)/operations-go ./bench/models
	$(PYTHON) bench/models/operations.py $(BUILD) $(KINDS)
