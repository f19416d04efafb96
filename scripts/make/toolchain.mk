# Pinned build dependencies, fetched once into a cache outside the checkout.
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/joysim
EMSCRIPTEN := $(CACHE)/emscripten-4.0.9
CGLM := $(CACHE)/cglm-0.8.8
CJSON := $(CACHE)/cjson-1.7.15
EMCC := $(EMSCRIPTEN)/run emcc
LIBRARIES := $(CGLM)/ready $(CJSON)/private-names.h

$(EMSCRIPTEN)/ready $(CGLM)/ready $(CJSON)/ready: $(CACHE)/%/ready:
	@scripts/toolchain.sh $(subst -, ,$*) $(@D)

# Our cJSON allocates from our heap, so it must not meet the one that a C program may have itself.
$(CJSON)/private-names.h: $(CJSON)/ready
	@sed -n 's/^CJSON_PUBLIC([^)]*) *\(cJSON_[A-Za-z]*\).*/#define \1 joysim_\1/p' $(@D)/cJSON.h > $@

NODE_MODULES := node_modules/.package-lock.json
$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
