for (const sweep of document.querySelectorAll(".sweep")) {
  const frames = JSON.parse(sweep.dataset.frames);
  const slider = sweep.querySelector("input");
  slider.addEventListener("input", () => {
    const frame = frames[slider.value];
    sweep.querySelector("svg > path:last-of-type").setAttribute("d", frame.path);
    sweep.querySelector(".note").textContent = frame.note;
  });
}
