.PHONY: browser picture

test-integration: browser
browser:
	@scripts/need chromium

# The README's picture: the top of the report of a run with XFOIL.
PICTURE := $(abspath $(BUILD))/picture
picture: $(COMMAND) browser
	@scripts/need xfoil
	rm -rf $(PICTURE) && mkdir $(PICTURE)
	$(COMMAND) decode -o $(PICTURE)/start.dat
	$(COMMAND) optimize -q -o $(PICTURE)/glider --around $(PICTURE)/start.dat --min-thickness 0.10 \
		--xfoil --point alpha=3,re=1e6 --subject-to 'cm >= -0.15' --maxfev 60
	$(COMMAND) report $(PICTURE)/glider -o $(PICTURE)/run.html
	chromium --headless $$([ $$(id -u) = 0 ] && echo --no-sandbox) --disable-gpu --disable-background-networking \
		--log-level=3 --hide-scrollbars --user-data-dir=$(PICTURE)/profile --window-size=1000,785 \
		--screenshot=docs/report.png file://$(PICTURE)/run.html
