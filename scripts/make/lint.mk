# Formatting, static analysis and the project's own rules.
C_FILES := $(shell find include src tests examples -name node_modules -prune -o -name '*.[ch]' -print | sort)
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.passed,$(filter-out src/host/wasm/%,$(filter %.c,$(C_FILES))))

# A file is checked again when it or a header that it includes changes.
$(BUILD)/tidy/%.passed: % .clang-tidy | $(LIBRARIES)
	@mkdir -p $(@D)
	@clang $(COMMON_FLAGS) -Itests/c -MM -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(COMMON_FLAGS) -Itests/c > $@ 2>&1 || { cat $@; exit 1; }

.PHONY: lint lint-c lint-layers format

lint: lint-c lint-layers lint-js

lint-c: $(TIDY_STAMPS)
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers: $(BUILD)/gcc/libjoysim.a $(BUILD)/clang/libjoysim.a
	@node scripts/check-layers.mjs $^

format: $(NODE_MODULES)
	@clang-format -i $(C_FILES)
	@$(NPM_BIN)/biome check --write
