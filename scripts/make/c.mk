# The C library, the native runner and the C tests, once for each variant under build/.
LIBRARY_SOURCES := $(filter-out src/host/%,$(shell find src -name '*.c' | sort))
HOST_SOURCES := $(wildcard src/host/*.c)
RUNNER_SOURCES := $(HOST_SOURCES) $(wildcard src/host/native/*.c)
TEST_SOURCES := $(shell find tests/c -name '*.c' | sort)

INCLUDES := -Iinclude -Isrc -isystem $(CGLM) -isystem $(CJSON) -include private-names.h
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-missing-field-initializers -Wno-enum-float-conversion
# Same bits everywhere: no fused multiply-add, and no vectorising but our own. gcc's vectoriser
# fuses in spite of -ffp-contract=off.
EXACT := -ffp-contract=off -fno-math-errno -fno-tree-vectorize -fno-tree-slp-vectorize
COMMON_FLAGS := -std=c11 $(EXACT) $(INCLUDES)
RELEASE := -O2 -DNDEBUG
SANITIZE := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

objects = $(patsubst %.c,$(BUILD)/$(1)/%.o,$(2))

# $(1): name, $(2): compiler and flags
define compile_rules
$(BUILD)/$(1)/%.o: %.c scripts/make/c.mk | $(LIBRARIES)
	@mkdir -p $$(@D)
	@$(2) $(COMMON_FLAGS) $(WARNINGS) $$(if $$(filter tests/%,$$<),-Itests/c) -MMD -MP -c $$< -o $$@

$(BUILD)/$(1)/cJSON.o: scripts/make/c.mk | $(LIBRARIES)
	@mkdir -p $$(@D)
	@$(2) $(COMMON_FLAGS) -w -c $(CJSON)/cJSON.c -o $$@
endef

define native_rules
$(call compile_rules,$(1),$(2))

$(BUILD)/$(1)/libjoysim.a: $(call objects,$(1),$(LIBRARY_SOURCES)) $(BUILD)/$(1)/cJSON.o
	@rm -f $$@ && $(AR) qcs $$@ $$^

$(BUILD)/$(1)/joysim: $(call objects,$(1),$(RUNNER_SOURCES)) $(BUILD)/$(1)/libjoysim.a
	@$(2) $$^ -lm -o $$@ && echo built $$@

$(BUILD)/$(1)/run-tests: $(call objects,$(1),$(TEST_SOURCES) $(HOST_SOURCES)) $(BUILD)/$(1)/libjoysim.a
	@$(2) $$^ -lm -o $$@ && echo built $$@
endef

$(eval $(call native_rules,native,$(CC) $(RELEASE) $(CFLAGS)))
$(eval $(call native_rules,gcc,gcc $(RELEASE) -Werror))
$(eval $(call native_rules,clang,clang $(RELEASE) -Werror))
$(eval $(call native_rules,scalar,clang $(RELEASE) -Werror -DJOY_SCALAR))
$(eval $(call native_rules,aarch64,aarch64-linux-gnu-gcc $(RELEASE) -Werror -static))
$(eval $(call native_rules,sanitized,clang $(SANITIZE) -Werror))

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
