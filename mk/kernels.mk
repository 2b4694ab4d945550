# make kernels         rewrite the assembly of internal/simd from its generator
# make check-kernels   fail if the committed assembly is not what the generator writes
# make test-avx512     run the kernels' tests on an emulated processor; VMLINUZ=a Linux kernel
.PHONY: kernels check-kernels test-avx512

lint: check-kernels

kernels:
	go -C internal/simd/_generate run . ..

# The underscore hides the copy from go build ./...
check-kernels:
	rm -rf $(BUILD)/_kernels && mkdir -p $(BUILD)/_kernels
	go -C internal/simd/_generate run . $(abspath $(BUILD))/_kernels
	for file in $(BUILD)/_kernels/*; do cmp $$file internal/simd/$${file##*/} || exit 1; done

test-avx512:
	internal/simd/emulate.sh $(VMLINUZ)
