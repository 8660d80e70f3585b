// One listener serves every row of every report, by typing into a hidden field. The time makes
// a second click on the same row a change. It scrolls once the kernel has swapped the pages.
if (!window.tablebookReports) {
  window.tablebookReports = true;
  const reveal = (element, block, focused, deadline = Date.now() + 60000) => {
    if (element.offsetParent) {
      element.scrollIntoView({block});
      focused.focus({preventScroll: true});
    } else if (Date.now() < deadline) {
      setTimeout(reveal, 50, element, block, focused, deadline);
    }
  };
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
      reveal(report.querySelector(".tbr-watching"), "start", report.querySelector(".tbr-back"));
    } else if (target.closest(".tbr-back") && report.opener) {
      reveal(report.opener, "center", report.opener);
    }
  }, {capture: true});
}
