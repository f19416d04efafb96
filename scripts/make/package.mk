# joysim.wasm and the npm package, in dist/.
DIST := dist
NPM_BIN := node_modules/.bin
WASM := $(BUILD)/wasm

# Code that no step runs is compiled for size.
WASM_SOURCES := $(LIBRARY_SOURCES) $(HOST_SOURCES) $(wildcard src/host/wasm/*.c)
COLD_PATTERNS := src/gameplay/% src/host/% src/environment/% src/core/json% src/core/error.c \
	src/core/color.c src/core/config.c src/core/loop.c \
	src/core/buffer.c src/core/number_text% src/core/layout.c src/core/asset_registry.c \
	$(addprefix src/destruction/,generate.c plan.c structure.c) src/terrain/surface.c \
	$(addprefix src/particles/,checks.c constraints.c journal.c particles.c state.c walls.c world.c) \
	src/geometry/convex/outline.c src/geometry/principal_axes.c \
	$(addprefix src/geometry/sdf/,bake.c bake_seeds.c cast.c edges.c seed_tree.c shape.c skin.c) \
	$(addprefix src/geometry/parts/,compound.c compound_mass.c shape_options.c) \
	$(addprefix src/physics/,validate% world.c world_load.c world_edits.c debug_lines.c vehicle.c \
		recording/diverge.c recording/timeline.c recording/replay.c character/character.c \
		destructibles/attach.c backend/% terrain/attach.c terrain/commands.c terrain/lift.c \
		joints/joint_commands.c joints/joint_load.c joints/joint_options.c)
# These match a pattern, but are worth their size.
HOT_SOURCES := $(addprefix src/gameplay/navigation/,cost_grid.c queue.c) \
	src/gameplay/durable/mirror.c
COLD_SOURCES := $(filter-out $(HOT_SOURCES),$(filter $(COLD_PATTERNS),$(WASM_SOURCES)))
WASM_OBJECTS := $(call objects,wasm,$(filter-out $(COLD_SOURCES),$(WASM_SOURCES))) \
	$(call objects,wasm-small,$(COLD_SOURCES)) $(BUILD)/wasm-small/cJSON.o

$(eval $(call compile_rules,wasm,$(EMCC) -O3 -msimd128 -DNDEBUG))
$(eval $(call compile_rules,wasm-small,$(EMCC) -Oz -msimd128 -DNDEBUG))
$(WASM_OBJECTS): | $(EMSCRIPTEN)/ready

# The boundary. The generator leaves unchanged files alone, so a stamp records that it ran.
ABI := bindings/js/abi.generated.ts
BINDINGS := $(filter-out $(ABI),$(shell find bindings/js -name '*.ts'))
ABI_HEADERS := $(wildcard include/joysim/*.h src/host/wasm/*.h) src/host/runner.h \
	src/core/handle.h src/core/json/json.h src/core/memory.h src/core/stateful.h \
	src/gameplay/navigation/frontier.h $(wildcard src/gameplay/documents/*.h)

$(WASM)/abi.stamp: $(ABI_HEADERS) $(BINDINGS) scripts/generate-abi.mjs $(wildcard scripts/abi/*) \
		$(if $(wildcard $(ABI)),,missing-abi) | $(EMSCRIPTEN)/ready $(LIBRARIES)
	@node scripts/generate-abi.mjs $(WASM) $(EMCC) $(COMMON_FLAGS)
	@touch $@
$(ABI) $(WASM)/exports.json $(WASM)/fingerprint.c: $(WASM)/abi.stamp ;

# Above -O1, emcc runs its own binaryen, which some Emscripten packages ship too old to work.
# The stack comes first, so that an overflow traps and overwrites nothing.
WASM_LINK := -O1 --no-entry --profiling-funcs -sSTANDALONE_WASM -sFILESYSTEM=0 \
	-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1MB -sMAXIMUM_MEMORY=2GB -sABORTING_MALLOC=0 \
	-sSTACK_SIZE=512KB -Wl,--stack-first \
	-Wl,--wrap=malloc,--wrap=realloc,--wrap=emscripten_resize_heap
WASM_OPT := $(NPM_BIN)/wasm-opt --enable-simd --enable-bulk-memory --enable-bulk-memory-opt \
	--enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals

$(WASM)/linked.wasm: $(WASM_OBJECTS) $(WASM)/exports.json $(WASM)/fingerprint.c scripts/make/package.mk
	@$(EMCC) $(WASM_LINK) $(WASM_LDFLAGS) -sEXPORTED_FUNCTIONS=@$(WASM)/exports.json \
		$(WASM_OBJECTS) $(WASM)/fingerprint.c -o $@

# The same code with function names, for profiling: loadJoysim({ wasm: 'build/wasm/joysim-named.wasm' }).
# Engines compile a function at its first call, so a step merged into one function starts slower.
$(WASM)/joysim-named.wasm: $(WASM)/linked.wasm | $(NODE_MODULES)
	@$(WASM_OPT) -O2 --one-caller-inline-max-function-size=60 --debuginfo --strip-dwarf \
		--strip-producers $< -o $@

$(DIST)/joysim.wasm: $(WASM)/joysim-named.wasm
	@mkdir -p $(@D)
	@$(WASM_OPT) --strip-debug --strip-target-features $< -o $@ && echo built $@

BUNDLE := node scripts/bundle.mjs
SCRIPT_INPUTS := $(BINDINGS) $(ABI) tsconfig.json scripts/bundle.mjs $(NODE_MODULES)
GOLDEN := fixtures/golden.json
ENTRIES := $(addprefix $(DIST)/,index.js check/index.js three/index.js \
	$(addprefix durable/,index.js sqlite.js postgres.js indexeddb.js))
ENTRIES += $(addprefix $(DIST)/,canvas/index.js frame/index.js)

$(DIST)/check/index.js: $(GOLDEN)
$(ENTRIES): $(DIST)/%.js: $(SCRIPT_INPUTS)
	@$(BUNDLE) bindings/js/$*.ts $@ $(GOLDEN)

$(DIST)/cli.js: $(SCRIPT_INPUTS) $(GOLDEN)
	@$(BUNDLE) bindings/js/cli/main.ts $@ $(GOLDEN) && chmod +x $@

# Apart from cli.js, so that no command but `bake` has to parse the glTF library.
$(DIST)/gltf/index.js: $(SCRIPT_INPUTS)
	@$(BUNDLE) bindings/js/cli/gltf/index.ts $@

$(DIST)/types/index.d.ts: $(SCRIPT_INPUTS) tsconfig.types.json
	@rm -rf $(@D) && $(NPM_BIN)/tsc -p tsconfig.types.json --outDir $(@D)

.PHONY: package lint-js clean-abi missing-abi

package: $(ENTRIES) $(addprefix $(DIST)/,joysim.wasm cli.js gltf/index.js types/index.d.ts)

lint-js: $(ABI) $(NODE_MODULES) $(DIST)/types/index.d.ts
	$(NPM_BIN)/biome check --error-on-warnings
	$(NPM_BIN)/tsc -p tsconfig.json
	$(NPM_BIN)/tsc -p examples/tsconfig.json
	$(NPM_BIN)/tsc -p web/tsconfig.json

clean: clean-abi
clean-abi:
	rm -f $(ABI)
