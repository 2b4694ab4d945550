# Transonic drag reduction with SU2: see docs/cfd.md.
.PHONY: su2 su2-programs

SU2 := $(abspath $(BUILD))/su2
SU2_EXAMPLE = PATH="$$PATH:$(SU2)/bin" $(PYTHON) examples/su2/optimize.py --folder $(BUILD)/su2-run

su2-programs:
	@PATH="$$PATH:$(SU2)/bin" command -v SU2_CFD_AD >/dev/null && exit; \
	installer=$$(command -v micromamba || command -v mamba || command -v conda) || { \
		echo "SU2 is missing. Put SU2 8 with SU2_CFD_AD on PATH, or install micromamba to have it fetched." >&2; exit 1; }; \
	echo "Installing SU2 from conda-forge into $(SU2)"; \
	"$$installer" create --yes --quiet --prefix $(SU2) --override-channels --channel conda-forge su2=8.5

su2: su2-programs python $(VENV)/ready
	@$(SU2_EXAMPLE) check
	@$(SU2_EXAMPLE) adjoint --confirm
	@$(SU2_EXAMPLE) adjoint --confirm --bumps 38
	@$(SU2_EXAMPLE) bayes --confirm
	@$(SU2_EXAMPLE) bayes --confirm --bumps 12

test-integration: su2-programs
