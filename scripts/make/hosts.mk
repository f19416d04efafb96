# The packed package in bundlers and other runtimes. The tools are installed for this target alone.
HOST_TOOLS := tests/hosts/node_modules/.package-lock.json

.PHONY: test-hosts test-git-url

test-hosts: package $(HOST_TOOLS)
	JOYSIM_CACHE=$(CACHE) node --test --test-concurrency=1 --test-reporter=spec \
		tests/hosts/$(ONLY)*.test.mjs

test-git-url: package
	node --test --test-reporter=spec tests/hosts/git-url.slow.mjs

$(HOST_TOOLS): tests/hosts/package-lock.json
	npm ci --prefix tests/hosts --ignore-scripts --no-audit --no-fund
	@touch $@
