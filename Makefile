# joysim. The README lists the targets.
MAKEFLAGS += --no-builtin-rules --jobs=$(shell getconf _NPROCESSORS_ONLN)
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all
BUILD := build

include scripts/make/toolchain.mk
include scripts/make/c.mk
include scripts/make/package.mk

.PHONY: all test-c clean

all: $(BUILD)/native/joysim

test-c: $(BUILD)/sanitized/run-tests
	$< $(ONLY)

clean:
	rm -rf $(BUILD) dist
