//go:build integration

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// probe holds each report in a frame, works its sliders, and writes what it finds.
const probe = `<!DOCTYPE html><pre id="found"></pre>%s<script>
onload = () => {
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, view = frame.contentWindow, faults = [];
    for (const sweep of page.querySelectorAll(".sweep")) {
      const slider = sweep.querySelector("input"), figure = sweep.querySelector("figure"), last = figure.innerHTML;
      const move = to => { slider.value = to; slider.dispatchEvent(new view.Event("input")); return figure.innerHTML; };
      if (move(0) == last || move(slider.max) != last) faults.push("slider");
    }
    for (const chart of page.querySelectorAll("svg")) {
      const drawn = chart.getBBox(), box = chart.viewBox.baseVal;
      if (drawn.width < box.width / 2 || drawn.x < -1 || drawn.x + drawn.width > box.width + 1) faults.push("chart " + chart.ariaLabel);
    }
    if (page.querySelector("img")) faults.push("markup");
    if (view.performance.getEntriesByType("resource").length) faults.push("fetch");
    if (page.documentElement.scrollWidth > view.innerWidth) faults.push("too wide");
    found.textContent += frame.name + " on " + view.getComputedStyle(page.body).backgroundColor + " [" + faults + "]\n";
  }
};
</script>`

// With -artifacts, the screenshots are kept.
func TestReportsInChromium(t *testing.T) {
	pictures, folder := t.ArtifactDir(), t.TempDir()
	t.Chdir(folder)
	reports, frames := putReports(t), ""
	for file := range reports {
		frames += fmt.Sprintf(`<iframe name=%[1]q src=%[1]q width=1100 height=2400></iframe>`, file)
	}
	putFile(t, "probe.html", fmt.Appendf(nil, probe, frames))
	for scheme, paper := range []string{"rgb(15, 19, 24)", "rgb(255, 255, 255)"} {
		args := []string{
			"--headless", "--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
			"--user-data-dir=" + t.TempDir(), "--allow-file-access-from-files", "--window-size=5600,2500",
			fmt.Sprint("--blink-settings=preferredColorScheme=", scheme),
			"--screenshot=" + filepath.Join(pictures, fmt.Sprint("scheme", scheme, ".png")), "--dump-dom", "file://" + filepath.Join(folder, "probe.html"),
		}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium has none for root
		}
		out, err := exec.CommandContext(t.Context(), "chromium", args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		found, _, _ := strings.Cut(string(out), "</pre>")
		for file := range reports {
			if want := file + " on " + paper + " []"; !strings.Contains(found, want) {
				t.Errorf("want %q in %s", want, found)
			}
		}
	}
}
