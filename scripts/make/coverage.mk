# The share of the lines of src/ that the C tests run, which must be above COVERAGE_FLOOR percent.
COVERAGE := $(BUILD)/coverage
COVERAGE_FLOOR := 90

$(eval $(call native_rules,coverage,clang -O1 -fprofile-instr-generate -fcoverage-mapping))

.PHONY: coverage

coverage: $(COVERAGE)/run-tests
	@LLVM_PROFILE_FILE=$(COVERAGE)/tests.profraw $< > $(COVERAGE)/tests.txt
	@llvm-profdata merge $(COVERAGE)/tests.profraw -o $(COVERAGE)/tests.profdata
	@llvm-cov show $< -instr-profile=$(COVERAGE)/tests.profdata -format=html -o $(COVERAGE)/html src
	@llvm-cov export $< -instr-profile=$(COVERAGE)/tests.profdata -summary-only src \
		| node scripts/check-coverage.mjs $(COVERAGE_FLOOR)
