// Copies by selecting, since navigator.clipboard is missing where Jupyter is served without https.
if (!window.tablebookCopy) {
  window.tablebookCopy = true;
  window.addEventListener("click", ({target}) => {
    const button = target.closest?.(".tb .tb-copy");
    if (!button) return;
    getSelection().selectAllChildren(button.closest(".tb-cell").querySelector("pre"));
    if (document.execCommand("copy")) button.textContent = `✓ ${button.dataset.done}`;
  }, {capture: true});
}
