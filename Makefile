# make                   build/latentopt and build/liblatentopt.so
# make demo              optimize an airfoil with XFOIL, from C
# make test              the tests and linters of every language
# make test-integration  the slow tests
# make install           into PREFIX
# make bench             our times beside the peers'; see mk/bench.mk
#
# The demo and the tests install the tools that they lack. A file in mk/ adds a
# topic: it may define targets, and add prerequisites to test-integration.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2
C_TOOLS := gcc /usr/include/pthread.h=libc6-dev
WARNINGS := -Wall -Wextra -Wpedantic -Werror

version_part = $(shell sed -n 's/^.define LOPT_VERSION_$(1) //p' include/latentopt.h)
MAJOR := $(call version_part,MAJOR)
VERSION := $(MAJOR).$(call version_part,MINOR).$(call version_part,PATCH)

COMMAND := $(BUILD)/latentopt
LIBRARY := $(BUILD)/liblatentopt.so
ARCHIVE := $(BUILD)/liblatentopt.a
SONAME := liblatentopt.so.$(MAJOR)
LINK := -Iinclude -L$(BUILD) -Wl,-rpath,$(abspath $(BUILD)) -llatentopt -lm

VENV := $(BUILD)/venv
PYTHON := PYTHONPATH=$(CURDIR)/bindings/python $(abspath $(VENV))/bin/python
LINTER_VERSION := v2.12.2
LINTER := $(or $(shell command -v golangci-lint),$(abspath $(BUILD))/tools/golangci-lint)

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all static generate python demo compilers test test-go test-hosts test-integration lint clean always

all: $(COMMAND) $(LIBRARY)
static: $(ARCHIVE)

# Go knows best what is out of date, so its targets always run.
always:
	@command -v go >/dev/null || { echo "Go is missing: install 1.26 or later from https://go.dev/dl/" >&2; exit 1; }

$(COMMAND): always
	CGO_ENABLED=0 go build -ldflags='-s -X main.version=$(VERSION)' -o $@ ./cmd/latentopt

$(LIBRARY): always
	CGO_ENABLED=1 go build -buildmode=c-shared -o $(BUILD)/go/$(SONAME) \
		-ldflags='-s -extldflags=-Wl,-soname,$(SONAME),--version-script,$(CURDIR)/capi/exports.map' ./capi
	@ln -sf go/$(SONAME) $(BUILD)/$(SONAME) && ln -sf $(SONAME) $@

# One prelinked object keeps the shim's constructors on either side of Go's, and hides Go's symbols.
$(ARCHIVE): always
	CGO_ENABLED=1 go build -buildmode=c-archive -o $(BUILD)/go/capi.a -ldflags=-s ./capi
	$(LD) -r -d --whole-archive $(BUILD)/go/capi.a -o $(BUILD)/go/latentopt.o
	objcopy --wildcard --keep-global-symbol='lopt_*' $(BUILD)/go/latentopt.o
	$(AR) rcs $@ $(BUILD)/go/latentopt.o

# After a change to the header.
generate:
	python3 capi/generate/shim.py
	python3 capi/generate/fortran.py

$(BUILD)/optimize: examples/c/optimize.c $(LIBRARY)
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -o $@ $< $(LINK)

$(BUILD)/demo/demo: $(wildcard examples/demo/*) $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) -std=c99 $(WARNINGS) $(CFLAGS) -o $@ examples/demo/*.c $(LINK)

demo:
	@scripts/need $(C_TOOLS) xfoil
	@$(MAKE) --no-print-directory --silent $(BUILD)/demo/demo $(COMMAND)
	@cd $(BUILD)/demo && ./demo
	@$(COMMAND) report $(BUILD)/demo/run.jsonl --force -o $(BUILD)/demo/report.html

# After this, PYTHONPATH=bindings/python imports the package from the clone.
python: $(LIBRARY)
	@ln -sf $(abspath $(LIBRARY)) bindings/python/latentopt/liblatentopt.so

$(VENV)/ready: scripts/requirements.txt
	@echo "Installing the Python tools into $(VENV)"
	@python3 -c 'import ensurepip' 2>/dev/null || scripts/need python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

$(abspath $(BUILD))/tools/golangci-lint:
	@echo "golangci-lint is missing: building it into $(BUILD)/tools"
	GOBIN=$(@D) go install -ldflags=-s github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

compilers:
	@scripts/need $(C_TOOLS) g++ gfortran python3

test: test-go test-hosts lint

test-go: compilers always
	go test ./...
	go test -race -short ./...
	go test -tags noasm -short ./...

test-hosts: compilers all python $(VENV)/ready
	$(PYTHON) -m pytest -m 'not integration'

# Of the Go tests, only packages that have a file with the integration tag run again.
test-integration: compilers check-kernels all python $(VENV)/ready
	@scripts/need xfoil cmake pkg-config git mpirun=openmpi-bin /usr/lib/$$(uname -m)-linux-gnu/libmpi.so=libopenmpi-dev
	go test -tags integration -timeout 30m \
		$$(grep -rl --include='*_test.go' --exclude-dir=build '^//go:build integration' . | xargs dirname | sort -u)
	$(PYTHON) -m pytest -m integration

lint: compilers $(LINTER) $(VENV)/ready
	$(LINTER) run --build-tags integration
	mkdir -p $(BUILD)/_cgo && cd capi && go tool cgo -objdir $(abspath $(BUILD))/_cgo -- -I../include *.go
	$(CC) -std=gnu11 $(WARNINGS) -Iinclude -Icapi -isystem $(BUILD)/_cgo -fsyntax-only capi/*.c
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy --strict bindings/python/latentopt

clean:
	rm -rf $(BUILD) bindings/python/latentopt/liblatentopt.so

-include mk/*.mk
