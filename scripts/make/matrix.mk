# Same bits everywhere: the golden hashes, and the builds and runtimes that must give them.

# The variants whose compilers are installed. The matrix reports the others as missing.
if_installed = $(if $(shell command -v $(1)),$(2))
MATRIX_VARIANTS := $(call if_installed,gcc,gcc) $(call if_installed,clang,clang scalar) \
	$(call if_installed,aarch64-linux-gnu-gcc,aarch64)

$(BUILD)/aarch64/call-maths: LINK := aarch64-linux-gnu-gcc -static
$(BUILD)/gcc/call-maths: LINK := gcc
$(BUILD)/clang/call-maths $(BUILD)/scalar/call-maths: LINK := clang
$(BUILD)/%/call-maths: scripts/matrix/call_maths.c $(BUILD)/%/libjoysim.a
	@$(LINK) $(RELEASE) $(COMMON_FLAGS) $(WARNINGS) -Werror $^ -lm -o $@

$(BUILD)/matrix/scenarios.mjs: $(SCRIPT_INPUTS)
	@$(BUNDLE) --platform=neutral bindings/js/check/scenarios.ts --outfile=$@

.PHONY: golden matrix

golden: package
	node scripts/matrix/write-golden.mjs
	@$(MAKE) --no-print-directory package

matrix: package $(BUILD)/matrix/scenarios.mjs \
		$(foreach variant,$(MATRIX_VARIANTS),$(BUILD)/$(variant)/joysim $(BUILD)/$(variant)/call-maths)
	@JOYSIM_BUILD=$(BUILD) JOYSIM_CACHE=$(CACHE) node scripts/matrix/run.mjs $(ONLY)
