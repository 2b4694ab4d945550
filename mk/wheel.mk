# make wheel: a wheel for glibc 2.17 and later, and a source distribution, in build/dist.
.PHONY: wheel

SYSROOT := $(abspath $(BUILD))/glibc-2.17/x86_64-conda-linux-gnu/sysroot

$(SYSROOT):
	@command -v micromamba >/dev/null || { echo "micromamba is missing: see https://mamba.readthedocs.io" >&2; exit 1; }
	micromamba create --yes --quiet --prefix $(abspath $(BUILD))/glibc-2.17 --channel conda-forge sysroot_linux-64=2.17

# The wheel is built from the source distribution. Debian's gcc finds its own libc before a sysroot's, hence -B and -L.
wheel: $(SYSROOT) $(VENV)/ready
	rm -rf $(BUILD)/dist
	CGO_CFLAGS='-O2 --sysroot=$(SYSROOT)' \
	CGO_LDFLAGS='--sysroot=$(SYSROOT) -B$(SYSROOT)/usr/lib64 -L$(SYSROOT)/usr/lib64' \
		$(VENV)/bin/python -m build --outdir $(BUILD)/dist bindings/python
	PATH=$(abspath $(VENV))/bin:$$PATH auditwheel repair --plat manylinux_2_17_x86_64 --wheel-dir $(BUILD)/dist \
		$(BUILD)/dist/*-linux_x86_64.whl
	rm $(BUILD)/dist/*-linux_x86_64.whl
