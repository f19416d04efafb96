# libFuzzer on every reader and on the geometry builders, under ASan and UBSan.
# An input that fails is left in $(FUZZ); to see the fault again, give it to the fuzzer there as its only argument.
FUZZ := $(BUILD)/fuzz
FUZZ_SECONDS := 60
FUZZ_SMOKE_RUNS := 4000
FUZZERS := save recording structure shape hull document particles runtime schema

# Only the code that reads and checks guides the search. The rest comes from the sanitized library.
FUZZ_GUIDES := $(addprefix src/core/,archive.c layout.c state_save.c) \
	$(addprefix src/physics/,body_options.c command.c vehicle.c world_load.c) \
	$(wildcard src/destruction/*.c) src/physics/destructibles/attach.c src/core/attachment.c \
	$(wildcard src/geometry/hull/*.c src/geometry/parts/*.c) src/geometry/sdf/shape.c \
	$(wildcard src/core/json/*.c src/gameplay/documents/*.c) $(HOST_SOURCES) \
	$(addprefix src/particles/,checks.c constraints.c journal.c particles.c pool.c state.c things.c walls.c world.c) \
	$(wildcard src/gameplay/schemas/*.c src/gameplay/runtime/*.c) src/core/config.c src/environment/state.c \
	$(addprefix src/gameplay/entities/,bytes.c capture.c description.c revive.c) src/terrain/surface.c \
	$(wildcard src/physics/validate*.c src/physics/recording/*.c)
FUZZ_SUPPORT := $(call objects,sanitized,tests/c/physics/damage.c tests/c/particles/sampler.c \
	$(wildcard tests/c/physics/random_*.c)) \
	$(BUILD)/sanitized/libjoysim.a

$(eval $(call compile_rules,fuzz,clang $(SANITIZE) -fsanitize=fuzzer-no-link -Werror))

$(FUZZERS:%=$(FUZZ)/%-fuzzer): $(FUZZ)/%-fuzzer: $(FUZZ)/tests/fuzz/%_fuzzer.o \
		$(call objects,fuzz,$(FUZZ_GUIDES)) $(FUZZ_SUPPORT)
	@clang $(SANITIZE) -fsanitize=fuzzer $^ -lm -o $@ && echo built $@

$(FUZZ)/write-seeds: $(call objects,sanitized,tests/fuzz/write_seeds.c) $(FUZZ_SUPPORT)
	@clang $(SANITIZE) $^ -lm -o $@

$(FUZZ)/seeds/ready: $(FUZZ)/write-seeds
	@rm -rf $(@D) && mkdir -p $(FUZZERS:%=$(@D)/%) && $< $(@D)
	@cp $(addprefix fixtures/formats/,runtime-* terrain-* environment-*) $(@D)/runtime
	@cp fixtures/linked/*.joylevel fixtures/linked/assets/* $(@D)/document && touch $@

# One fuzzer after the other. $(1): the folder that keeps what they find, $(2): when to stop
define run_fuzzers
	@set -e; for name in $(FUZZERS); do \
		mkdir -p $(1)/$$name; \
		echo fuzzing $$name; \
		nice $(FUZZ)/$$name-fuzzer $(2) -max_len=32768 -timeout=20 -malloc_limit_mb=64 \
			-verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/$$name- \
			$(1)/$$name $(FUZZ)/seeds/$$name; \
	done
endef

.PHONY: fuzz fuzz-smoke

fuzz fuzz-smoke: $(FUZZERS:%=$(FUZZ)/%-fuzzer) $(FUZZ)/seeds/ready

fuzz:
	$(call run_fuzzers,$(FUZZ)/corpus,-max_total_time=$(FUZZ_SECONDS))

# Compared values include addresses, so a run that must repeat leaves them out of its mutations.
fuzz-smoke:
	@rm -rf $(FUZZ)/smoke
	$(call run_fuzzers,$(FUZZ)/smoke,-seed=1 -use_cmp=0 -reload=0 -runs=$(FUZZ_SMOKE_RUNS))
