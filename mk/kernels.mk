.PHONY: kernels check-kernels

# Rewrites the assembly of internal/simd from its generator.
kernels:
	go -C internal/simd/_generate run . ..

# Fails if the committed assembly is not what the generator writes.
check-kernels:
	rm -rf build/kernels && mkdir -p build/kernels
	go -C internal/simd/_generate run . $(CURDIR)/build/kernels
	for file in build/kernels/*; do cmp $$file internal/simd/$${file##*/} || exit 1; done
