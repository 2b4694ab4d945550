# The second paper, and the study of learning from past runs.
.PHONY: reproduce reproduce-frontier bench-spectral

reproduce: reproduce-frontier
bench: bench-spectral

reproduce-frontier: always
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier -seeds 3 sweeps
	go run ./bench/frontier -o $(BUILD)/reproduce/frontier easy hard family

bench-spectral: python $(VENV)/ready
	$(PYTHON) bench/frontier/spectral.py
