# The second paper, and the study of learning from past runs.
.PHONY: reproduce reproduce-frontier bench-spectral

reproduce: reproduce-frontier
bench: bench-spectral

reproduce-frontier: always
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier -seeds 1 sweeps
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier easy hard family

bench-spectral: python $(if $(PEER_PYTHON),,$(VENV)/ready)
	$(if $(PEER_PYTHON),,$(PYTHON) -m pip install --quiet scikit-learn)
	PYTHONPATH=bindings/python $(or $(PEER_PYTHON),$(PYTHON)) bench/frontier/spectral.py
