// Under Voila a reload ends the kernel, and the game with it. So once a visitor has touched a
// game, the browser asks before leaving.
if (document.body.hasAttribute("data-voila") && !window.tablebookAsksBeforeLeaving) {
  window.tablebookAsksBeforeLeaving = true;
  let hasPlayed = false;
  window.addEventListener("click", ({target}) => {
    hasPlayed ||= Boolean(target.closest?.(".tb-visitor-table"));
  }, {capture: true});
  window.addEventListener("beforeunload", (event) => {
    if (hasPlayed) event.preventDefault();
  });

  // Voila's own listener has by then sent for the kernel to end, and hung up on it, even if the
  // visitor goes on to stay. It cannot be removed or overtaken, so it is made to fail at its first
  // step, and its message is sent when the visitor has really gone.
  const sendBeacon = navigator.sendBeacon.bind(navigator);
  let goodbye = null;
  navigator.sendBeacon = (url, data) => {
    if (!hasPlayed || !String(url).includes("voila/api/shutdown/")) return sendBeacon(url, data);
    goodbye = () => sendBeacon(url, data);
    throw new Error("Tablebook keeps the kernel until the visitor has left.");
  };
  window.addEventListener("pagehide", () => goodbye?.());
}
