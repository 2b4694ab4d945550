# make kernels         rewrite the assembly of internal/simd from its generator
# make check-kernels   fail if the committed assembly is not what the generator writes
# make test-avx512     run the kernels' tests on an emulated processor; VMLINUZ=a Linux kernel
# make bench-numerics  products, Sinkhorn and dimension beside their peers; PEER_PYTHON=an
#                      interpreter with bench/numerics/requirements.txt, AIRFOILS=a .npy file
.PHONY: kernels check-kernels test-avx512 bench-numerics

lint: check-kernels
bench: $(if $(and $(PEER_PYTHON),$(AIRFOILS)),bench-numerics)

kernels:
	go -C internal/simd/_generate run . ..

# The underscore hides the copy from go build ./...
check-kernels:
	rm -rf $(BUILD)/_kernels && mkdir -p $(BUILD)/_kernels
	go -C internal/simd/_generate run . $(abspath $(BUILD))/_kernels
	for file in $(BUILD)/_kernels/*; do cmp $$file internal/simd/$${file##*/} || exit 1; done

test-avx512:
	internal/simd/emulate.sh $(VMLINUZ)

bench-numerics:
	$(PEER_PYTHON) bench/numerics/kernels.py
	$(PEER_PYTHON) bench/numerics/sinkhorn.py $(AIRFOILS)
	$(PEER_PYTHON) bench/numerics/dimension.py $(AIRFOILS)
