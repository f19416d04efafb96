# Pinned build dependencies, fetched once into a cache outside the checkout.
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/joysim
EMSCRIPTEN := $(CACHE)/emscripten-4.0.9
CGLM := $(CACHE)/cglm-0.8.8
CJSON := $(CACHE)/cjson-1.7.15
EMCC := $(EMSCRIPTEN)/run emcc
LIBRARIES := $(CGLM)/ready $(CJSON)/ready

$(EMSCRIPTEN)/ready $(LIBRARIES): $(CACHE)/%/ready:
	@scripts/toolchain.sh $(subst -, ,$*) $(@D)

NODE_MODULES := node_modules/.package-lock.json
$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
