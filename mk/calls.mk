# make bench-calls: the cost of a call from C, Fortran and Python.
# To time PyTorch beside it, add YARDSTICK=folder and PEER_PYTHON=an interpreter that has it.
.PHONY: bench-calls

bench: bench-calls

bench-calls: python $(if $(PEER_PYTHON),,$(VENV)/ready)
	@scripts/need gfortran
	$(CC) -std=c99 $(WARNINGS) -O2 -o $(BUILD)/calls-c bench/hosts/calls.c $(LINK)
	gfortran -O2 -J$(BUILD) -o $(BUILD)/calls-fortran bindings/fortran/latentopt.f90 bench/hosts/calls.f90 $(LINK)
	PYTHONPATH=bindings/python $(or $(PEER_PYTHON),$(PYTHON)) bench/hosts/calls.py $(BUILD) $(YARDSTICK)
