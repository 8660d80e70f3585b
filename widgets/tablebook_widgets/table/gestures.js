// Only the page knows what was on screen when a gesture began, and whether a press is the second
// half of a double click. It tells the kernel before each click on a stage, and pad.py judges.
if (!window.tablebookGestures) {
  window.tablebookGestures = true;
  // A press this soon after the last release, and this near, is too quick to answer anything new.
  const SOON = 300, NEAR = {mouse: 10, finger: 30};
  // One that would answer for the next person at a shared screen must wait out a slow double click.
  const SOON_FOR_ANOTHER = 500;
  const listen = (kind, listener) => window.addEventListener(kind, listener, {capture: true});
  const questionAt = (node) => node.closest?.(".tb-stage")?.querySelector("[data-tb-question]");
  const shownAt = (node) => questionAt(node)?.dataset.tbQuestion;
  const isButton = (node) => Boolean(node.closest?.(".tb .jupyter-button"));
  const presses = ({key}) => key === "Enter" || key === " ";
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let last = {}, gesture = null;

  const begin = (event, isSame) => {
    const {target, clientX: x, clientY: y, key} = event;
    const sharer = questionAt(target)?.dataset.tbSharer;
    const soon = sharer && sharer !== last.sharer ? SOON_FOR_ANOTHER : SOON;
    const again = isSame && event.timeStamp - last.ended < soon;
    // Undo may be pressed again at once, but not a button that has slid under the pointer.
    const stray = again && (Boolean(questionAt(target)) || target !== last.target);
    gesture = {shown: shownAt(target), again, stray};
    last = {x, y, key, target: stray ? last.target : target, sharer: stray ? last.sharer : sharer};
  };
  const end = (event) => {
    last.ended = event.timeStamp;
    // A press that came to no click must not speak for a later one.
    if (event.type === "keyup") setTimeout((over) => gesture === over && (gesture = null), 0, gesture);
  };
  // A key is the one message of free text that a board sends, in order with the clicks.
  const report = (target) => {
    const {shown = "unseen", again} = gesture ?? {shown: shownAt(target)};
    const key = again ? "again" : shown;
    const stage = target.closest(".tb-stage");
    stage.querySelector("canvas.tb-board").dispatchEvent(new KeyboardEvent("keydown", {key}));
    // The kernel may answer by giving the curtain the focus, and a box ignores its `tabbable`.
    stage.querySelector(".tb-curtain")?.setAttribute("tabindex", "-1");
  };

  listen("pointerdown", (event) => {
    const near = event.pointerType === "mouse" ? NEAR.mouse : NEAR.finger;
    begin(event, Math.hypot(event.clientX - last.x, event.clientY - last.y) < near);
  });
  listen("pointerup", end);
  listen("keydown", (event) => {
    const {target} = event;
    if (!event.isTrusted) return;
    if (!presses(event)) last = {};
    else if (target.matches(".tb-curtain")) swallow(event);
    else if (!event.repeat) begin(event, Boolean(last.key));
    else if (isButton(target) && (questionAt(target) || target !== last.target)) swallow(event);
  });
  listen("keyup", (event) => presses(event) && end(event));
  listen("mousedown", (event) => {
    const {target} = event;
    if (target.matches(".tb-board") && questionAt(target)) report(target);
    // Or the button would take the focus, and the next Enter with it.
    else if (gesture?.stray && isButton(target)) event.preventDefault();
  });
  listen("click", (event) => {
    const {target} = event;
    if (isButton(target) && gesture?.stray) swallow(event);
    else if (isButton(target) && questionAt(target)) report(target);
    gesture = null;
  });

  // A card opens beneath the finger, and its buttons must not be left behind the dock.
  let opening = null;
  listen("pointerdown", ({target: board, clientY}) => {
    opening?.disconnect();
    const dock = board.matches(".tb-tall canvas.tb-board") && board.closest(".tb-stage").querySelector(".tb-dock");
    if (!dock) return;
    const before = board.getBoundingClientRect(), question = shownAt(board);
    opening = new ResizeObserver(() => {
      const {top, height, width} = board.getBoundingClientRect(), grown = height - before.height;
      if (grown < 1) return;
      opening.disconnect();
      // The card itself may reach a third of the board's width below the finger.
      const foot = clientY + top - before.top + width / 3 + grown;
      const hidden = Math.min(foot - dock.getBoundingClientRect().top, clientY - width / 4);
      if (hidden <= 0 || shownAt(board) !== question) return;
      board.style.scrollMarginTop = `${top - hidden}px`;
      board.scrollIntoView({block: "start"});
    });
    opening.observe(board);
  });

  // Whoever is at the foot of a tall board is brought back up when a new question is lit there.
  const led = new WeakMap();
  new MutationObserver(() => {
    for (const stamp of document.querySelectorAll("[data-tb-lit]")) {
      const board = stamp.closest(".tb-stage").querySelector("canvas.tb-board");
      if (!board || led.get(board) === stamp.dataset.tbQuestion) continue;
      led.set(board, stamp.dataset.tbQuestion);
      const {top, bottom, width} = board.getBoundingClientRect(), lit = stamp.dataset.tbLit * width;
      if (top + lit >= 0 || bottom <= 0) continue;
      board.style.scrollMarginTop = `${Math.min(0, 0.8 * width - lit)}px`;
      board.scrollIntoView({block: "start"});
    }
  }).observe(document.body, {childList: true, subtree: true});
}
