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

# The one install script that is needed. It compiles SQLite, so its result is kept for the next time.
SQLITE_ADDON := node_modules/better-sqlite3/build/Release/better_sqlite3.node
KEPT_ADDON = $(CACHE)/better-sqlite3-$(shell node -p \
	"[require('./package.json').devDependencies['better-sqlite3'], process.versions.modules].join('-')").node
$(SQLITE_ADDON): $(NODE_MODULES)
	@test -f $(KEPT_ADDON) || { npm rebuild better-sqlite3 && install -D $@ $(KEPT_ADDON); }
	@install -D $(KEPT_ADDON) $@
