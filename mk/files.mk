.PHONY: browser bench-files picture

test-integration: browser
browser:
	@scripts/need chromium

# AIRFOILS, if set, is a folder of coordinate files.
bench: bench-files
bench-files: $(COMMAND) $(VENV)/ready
	$(PYTHON) bench/files/read.py $(COMMAND) $(AIRFOILS)
