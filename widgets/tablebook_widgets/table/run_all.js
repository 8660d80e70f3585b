// Run All leaves JupyterLab at a notebook's last cell. If the first cell makes a board, go back to it.
(async () => {
  const pause = () => new Promise((done) => setTimeout(done, 100));
  // This runs before its widget is put in the page.
  for (let tries = 0; tries < 50 && !element.isConnected; tries++) await pause();
  const cell = element.closest(".jp-CodeCell"), notebook = cell?.closest(".jp-Notebook");
  if (!notebook || notebook.querySelector(".jp-CodeCell") !== cell) return;
  const last = [...notebook.querySelectorAll(".jp-Cell")].pop();
  if (!last.matches(".jp-mod-active") || last === cell) return;
  // A cell that is far out of sight may have no place until the page is near it.
  notebook.querySelector(".jp-WindowedPanel-outer")?.scrollTo(0, 0);
  await pause();
  cell.querySelector(".tb").scrollIntoView({block: "start"});
})();
