# The API reference. TypeDoc is installed for this target alone.
API_TOOLS := scripts/api/node_modules/.package-lock.json

.PHONY: api

api: $(DIST)/types/index.d.ts $(API_TOOLS)
	node scripts/api/build.mjs $(BUILD)/api

$(API_TOOLS): scripts/api/package-lock.json
	npm ci --prefix scripts/api --ignore-scripts --no-audit --no-fund
	@touch $@
