# joysim. The README lists the targets.
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell getconf _NPROCESSORS_ONLN)
endif
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all
BUILD := build

include scripts/make/toolchain.mk
include scripts/make/c.mk
include scripts/make/package.mk
include scripts/make/fuzz.mk
include scripts/make/unlucky.mk
include scripts/make/coverage.mk
include scripts/make/lint.mk
include scripts/make/api.mk
include scripts/make/hosts.mk
include scripts/make/install.mk
include scripts/make/matrix.mk
include scripts/make/web.mk

.PHONY: all run sandbox test test-c test-js test-slow test-programs bench clean

all: package $(BUILD)/native/libjoysim.a $(BUILD)/native/joysim

LAP := run fixtures/track.joylevel --inputs fixtures/track-inputs.json
run: all
	@node $(DIST)/cli.js $(LAP) > $(BUILD)/lap-wasm.txt
	@$(BUILD)/native/joysim $(LAP) > $(BUILD)/lap-native.txt
	@grep -v '^hash' $(BUILD)/lap-wasm.txt
	@echo "wasm   $$(tail -n 1 $(BUILD)/lap-wasm.txt)"
	@echo "native $$(tail -n 1 $(BUILD)/lap-native.txt)"
	@cmp $(BUILD)/lap-wasm.txt $(BUILD)/lap-native.txt

# The example server. Its world is kept from one start to the next.
sandbox: package $(SQLITE_ADDON)
	@node examples/sandbox/server.js --database $(BUILD)/sandbox.db $(if $(PORT),--port $(PORT))

# One after the other, so that their reports do not mingle.
test:
	@$(MAKE) lint
	@$(MAKE) test-c
	@$(MAKE) test-js

test-c: $(BUILD)/sanitized/run-tests
	$< $(ONLY)

test-programs: $(BUILD)/sanitized/run-tests
test-programs test-js test-slow: all $(SQLITE_ADDON) \
	$(foreach variant,gcc clang scalar,$(addprefix $(BUILD)/$(variant)/,joysim call-foundation call-bake call-durable))

# What V8 inlines, and so which numbers it boxes, depends on timing if it compiles on another thread.
# The tests of garbage need it to repeat.
NODE_TEST = JOYSIM_BUILD=$(BUILD) node --no-concurrent-recompilation --test --test-concurrency=2 \
	--test-reporter=spec

test-js:
	$(NODE_TEST) tests/js/$(or $(ONLY),*)/*.test.mjs

test-slow:
	$(NODE_TEST) tests/js/$(or $(ONLY),*)/*.slow.mjs

# The peers are installed for this target alone. ARGS are those of scripts/bench/run.mjs.
OTHER_BENCHMARKS := scaling state entities grid blast chunks sdf durable particles documents
bench: export JOYSIM := $(abspath $(DIST))/index.js
bench: package $(SQLITE_ADDON) scripts/bench/node_modules/.package-lock.json
	@failed=0; node scripts/bench/run.mjs $(ARGS) || failed=1; \
	for name in $(if $(ARGS),,$(OTHER_BENCHMARKS)); do \
		echo "== $$name"; node --expose-gc scripts/bench/$$name.mjs || failed=1; \
	done; exit $$failed

scripts/bench/node_modules/.package-lock.json: scripts/bench/package-lock.json
	npm ci --prefix scripts/bench --ignore-scripts --no-audit --no-fund
	@touch $@

clean:
	rm -rf $(BUILD) $(DIST)
