# What tests/js/unlucky needs: the wasm on an allocator that fails when told to, and the long soak.
$(WASM)/failing.wasm: $(WASM_OBJECTS) $(WASM)/exports.json $(WASM)/tests/js/unlucky/failing_heap.o
	@$(EMCC) $(WASM_LINK) -sEXPORTED_FUNCTIONS=@$(WASM)/exports.json \
		-Wl,--wrap=memalign,--wrap=realloc_in_place,--wrap=free \
		-Wl,--export=fail_allocations,--export=allocation_requests \
		$(filter %.o,$^) $(WASM)/fingerprint.c -o $@
$(WASM)/tests/js/unlucky/failing_heap.o: | $(EMSCRIPTEN)/ready

test-programs test-js: $(WASM)/failing.wasm

.PHONY: soak
soak: package
	SOAK_STEPS=200000 node --test-reporter=spec tests/js/unlucky/soak.test.mjs
