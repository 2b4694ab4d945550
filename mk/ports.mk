# Other processors and systems.
.PHONY: test-arm64 cross

ARM := CC=aarch64-linux-gnu-gcc GOARCH=arm64

# qemu-user cannot follow a program into a copy of itself, so the files of tests that start one are left out.
self_starting = $(shell grep -rlE --include='*_test.go' --exclude-dir=build 'os\.(Executable|Args\[0\])' . | \
	xargs grep -hoP '^func \KTest\w+' | paste -sd '|')

# The Go tests, then the C example on the arm64 library, under emulation.
test-arm64:
	@scripts/need qemu-aarch64=qemu-user aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu \
		/usr/aarch64-linux-gnu/include/stdio.h=libc6-dev-arm64-cross
	GOARCH=arm64 go test -short -timeout 60m -exec qemu-aarch64 -skip '^($(self_starting))$$' \
		$$(go list ./... | grep -vE '/(capi|internal/job|cmd/latentopt)$$')
	$(ARM) $(MAKE) BUILD=$(BUILD)/arm64 CC=aarch64-linux-gnu-gcc $(BUILD)/arm64/optimize
	qemu-aarch64 -L /usr/aarch64-linux-gnu $(BUILD)/arm64/optimize

# The Go SDK and the command compile there. Nothing runs.
cross: always
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build ./sdk/... ./cmd/...
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build ./sdk/... ./cmd/...

test-integration: cross
