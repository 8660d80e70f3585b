// The socket to the host. It comes back by itself, and says how it stands through `onState`.
function openLine({query, onNews, onState}) {
  // Why the server closed it: see gate.py.
  const CROWDED = 4001, REVOKED = 4004, TOO_FAST = 4008, TOO_LARGE = 1009;
  // Lost Wi-Fi closes nothing, so a line that does not answer within PATIENCE counts as lost.
  const BEAT = 2500, PATIENCE = 5000;
  let socket = null, waitingSince = 0, retry = 0, isParked = false;

  const drop = (state, wait) => {
    if (socket) Object.assign(socket, {onmessage: null, onclose: null}).close();
    socket = null;
    isParked = state === "crowded";
    onState(state);
    clearTimeout(retry);
    if (!isParked) retry = setTimeout(connect, wait);
  };
  const connect = () => {
    clearTimeout(retry);
    if (socket) return;
    isParked = false;
    waitingSince = Date.now();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/line?${query()}`);
    let isLive = false;
    socket.onmessage = ({data}) => {
      waitingSince = 0;
      if (data !== "pong") onNews(JSON.parse(data));
      if (!isLive) onState("live");
      isLive = true;
    };
    socket.onclose = ({code}) => {
      if (code === REVOKED) return location.reload();
      // A socket is not told why it was refused. The link may have been replaced meanwhile.
      if (!isLive) fetch(location.pathname).then(({status}) => status === 404 && location.reload(), () => {});
      const isHasty = code === TOO_FAST || code === TOO_LARGE;
      drop(code === CROWDED ? "crowded" : isHasty ? "hasty" : "away", isHasty ? 3000 : 1000);
    };
  };
  const transmit = (text) => {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(text);
    waitingSince ||= Date.now();
    return true;
  };
  const check = () => {
    if (socket && waitingSince && Date.now() - waitingSince > PATIENCE) drop("away", 0);
    else transmit("ping");
  };
  const wake = () => !document.hidden && !isParked && (socket ? check() : connect());

  setInterval(check, BEAT);
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);
  window.addEventListener("offline", () => isParked || drop("away", 1000));
  connect();
  return {connect, send: (message) => transmit(JSON.stringify(message))};
}
