if (!window.tablebookBoards) {
  window.tablebookBoards = true;
  // Left alone, a canvas ignores taps, swallows the wheel, traps Tab and reports each mouse move.
  for (const kind of ["wheel", "mousemove", "touchstart", "touchmove", "touchend", "keydown"]) {
    window.addEventListener(kind, (event) => {
      if (event.isTrusted && event.target.classList?.contains("tb-board")) event.stopPropagation();
    }, {capture: true, passive: true});
  }
  // It also scrolls into view before it measures a click, which then lands somewhere else.
  window.addEventListener("mousedown", ({target}) => {
    if (target.classList?.contains("tb-board")) {
      target.focus = () => HTMLElement.prototype.focus.call(target, {preventScroll: true});
    }
  }, {capture: true});

  // Each board tells the kernel whether its panel is narrow: when first shown, and at each change.
  const NARROW = 520, boards = document.getElementsByClassName("tb-board"), told = new WeakMap();
  const tell = () => {
    for (const board of boards) {
      const width = board.closest(".tb")?.offsetWidth, key = width < NARROW ? "tall" : "wide";
      if (!width || told.get(board) === key) continue;
      told.set(board, key);
      board.dispatchEvent(new KeyboardEvent("keydown", {key}));
    }
  };
  const sizes = new ResizeObserver(tell);
  const watch = () => {
    for (const board of boards) {
      if (told.has(board)) continue;
      told.set(board, null);
      for (const box of [board, board.closest(".tb") ?? board]) sizes.observe(box);
    }
  };
  new MutationObserver(watch).observe(document.body, {childList: true, subtree: true});
  watch();
}
