# The C library for other programs: the archive, its headers and a pkg-config file.
PREFIX ?= /usr/local
INSTALLED = $(DESTDIR)$(PREFIX)

$(BUILD)/joysim.pc: scripts/make/joysim.pc.in package.json
	@mkdir -p $(@D)
	@{ cat $<; sed -n 's/^  "version": "\(.*\)",/Version: \1/p' package.json; } > $@

.PHONY: install

# A shell that leaves PREFIX=~/.local alone would otherwise get a folder named ~.
install: $(BUILD)/native/libjoysim.a $(BUILD)/joysim.pc
	$(if $(filter /%,$(firstword $(PREFIX))),,$(error PREFIX must be an absolute path, got "$(PREFIX)"))
	install -d $(foreach folder,include/joysim lib/pkgconfig share/doc/joysim,"$(INSTALLED)/$(folder)")
	install -m 644 include/joysim/*.h "$(INSTALLED)/include/joysim"
	install -m 644 $(BUILD)/native/libjoysim.a "$(INSTALLED)/lib"
	install -m 644 $(BUILD)/joysim.pc "$(INSTALLED)/lib/pkgconfig"
	install -m 644 LICENSE NOTICES "$(INSTALLED)/share/doc/joysim"
