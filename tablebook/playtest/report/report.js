// One listener serves every row of every report, by typing into a hidden field. The time makes
// a second click on the same row a change.
if (!window.tablebookReports) {
  window.tablebookReports = true;
  let keeper, isInSight;
  // The kernel swaps the pages piece by piece, so the target is kept in sight until the reader acts.
  const reveal = (report, element, block, focused) => {
    keeper?.disconnect();
    isInSight = false;
    keeper = new ResizeObserver(() => {
      if (!element.offsetParent) return;
      element.scrollIntoView({block});
      focused.focus({preventScroll: true});
      isInSight = true;
    });
    keeper.observe(report);
    keeper.observe(element);
  };
  for (const act of ["wheel", "pointerdown", "keydown"]) {
    const letGo = () => isInSight && keeper.disconnect();
    window.addEventListener(act, letGo, {capture: true, passive: true});
  }
  window.addEventListener("click", ({target}) => {
    const link = target.closest?.("[data-open]");
    // A comparison's page is plain HTML, which outlasts the kernel. Its panel is the next output.
    const next = link?.closest(".jp-OutputArea-child")?.nextElementSibling;
    const report = target.closest?.(".tbr-panel") ?? next?.querySelector(".tbr-pairs");
    if (!report) return;
    if (link) {
      const field = report.querySelector(".tbr-wanted input");
      field.value = `${link.dataset.open}:${Date.now()}`;
      field.dispatchEvent(new Event("input", {bubbles: true}));
      report.opener = link.querySelector("button") ?? link;
      const back = report.querySelector(".tbr-back");
      reveal(report, report.querySelector(".tbr-watching"), "start", back);
    } else if (target.closest(".tbr-back") && report.opener) {
      reveal(report, report.opener, "center", report.opener);
    }
  }, {capture: true});
}
