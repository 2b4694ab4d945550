# make install [PREFIX=/usr/local] [DESTDIR=staging]
.PHONY: install

TARGET = $(DESTDIR)$(PREFIX)
fill_in = sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@VERSION@|$(VERSION)|' -e 's|@MAJOR@|$(MAJOR)|' \
	packaging/$(1).in >$(BUILD)/$(1) && install -D -m 644 -t "$(TARGET)/$(2)" $(BUILD)/$(1)

install: all static
	install -D -t "$(TARGET)/bin" $(COMMAND)
	install -D -m 644 -t "$(TARGET)/include" include/latentopt.h bindings/fortran/latentopt.f90
	install -D -m 644 -t "$(TARGET)/lib" $(ARCHIVE)
	install $(LIBRARY) "$(TARGET)/lib/liblatentopt.so.$(VERSION)"
	ln -sf liblatentopt.so.$(VERSION) "$(TARGET)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(TARGET)/lib/liblatentopt.so"
	$(call fill_in,latentopt.pc,lib/pkgconfig)
	$(call fill_in,latentopt-config.cmake,lib/cmake/latentopt)
	$(call fill_in,latentopt-config-version.cmake,lib/cmake/latentopt)
