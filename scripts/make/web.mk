# The playground, the level editor and the determinism page.
.PHONY: web web-build test-web

web: package
	@$(NPM_BIN)/vite web $(if $(PORT),--port $(PORT))

web-build: package
	@$(NPM_BIN)/vite build web --logLevel warn --outDir $(abspath $(BUILD))/web --emptyOutDir

# One browser at a time, since WebGL is drawn by the processor.
test-web: web-build
	node --test --test-concurrency=1 --test-reporter=spec web/tests/$(ONLY)*.test.mjs
