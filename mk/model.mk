# make builtin DATA=folder: train the built-in model on a folder of coordinate files.
.PHONY: builtin

BUILTIN_STEPS := 40000
BUILTIN_VARIATION := 0.5
BUILTIN_NOTE := Trained on the UIUC Airfoil Coordinates Database (M. Selig and contributors), \
	with the additions collected in AeroSandbox (P. Sharpe, MIT licence).

builtin: $(COMMAND)
	@test -d "$(DATA)" || { echo "usage: make builtin DATA=folder" >&2; exit 1; }
	$(COMMAND) train "$(DATA)" --steps $(BUILTIN_STEPS) --variation $(BUILTIN_VARIATION) \
		--note "$(BUILTIN_NOTE)" --force -o sdk/builtin.lopt
