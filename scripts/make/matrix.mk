# Same bits everywhere: the golden hashes, and the builds and runtimes that must give them.

# The variants whose compilers are installed. The matrix reports the others as missing.
if_installed = $(if $(shell command -v $(1)),$(2))
MATRIX_VARIANTS := $(call if_installed,gcc,gcc) $(call if_installed,clang,clang scalar) \
	$(call if_installed,aarch64-linux-gnu-gcc,aarch64)

callers = $(addprefix $(BUILD)/$(1)/,call-maths call-foundation call-bake call-durable)
$(call callers,aarch64): LINK := aarch64-linux-gnu-gcc -static
$(call callers,gcc): LINK := gcc
$(call callers,clang) $(call callers,scalar): LINK := clang
LINK_CALLER = @$(LINK) $(RELEASE) $(COMMON_FLAGS) $(WARNINGS) -Werror $^ -lm -o $@
$(BUILD)/%/call-maths: scripts/matrix/call_maths.c $(BUILD)/%/libjoysim.a
	$(LINK_CALLER)
$(BUILD)/%/call-foundation: scripts/matrix/call_foundation.c $(BUILD)/%/libjoysim.a
	$(LINK_CALLER)
$(BUILD)/%/call-bake: scripts/matrix/call_bake.c $(BUILD)/%/libjoysim.a
	$(LINK_CALLER)
$(BUILD)/%/call-durable: scripts/matrix/call_durable.c $(BUILD)/%/libjoysim.a
	$(LINK_CALLER)

$(BUILD)/matrix/scenarios.mjs: $(SCRIPT_INPUTS) $(DEMOS)
	@$(BUNDLE) bindings/js/check/scenarios.ts $@

.PHONY: golden matrix matrix-programs

golden: package
	node scripts/matrix/write-golden.mjs
	@$(MAKE) --no-print-directory package

matrix-programs: package $(BUILD)/matrix/scenarios.mjs \
		$(foreach variant,$(MATRIX_VARIANTS),$(BUILD)/$(variant)/joysim $(BUILD)/$(variant)/call-maths)

matrix: matrix-programs
	@JOYSIM_BUILD=$(BUILD) JOYSIM_CACHE=$(CACHE) node scripts/matrix/run.mjs $(ONLY)
