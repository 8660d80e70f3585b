// The browser's end of browser.py: it keeps the visitor's place, follows the address, and tells
// of a lost connection. Only under Voila, where each reload starts a new kernel.
if (document.body.hasAttribute("data-voila") && !window.tablebookDemo) {
  window.tablebookDemo = true;
  const MOST = 250000, TOO_LONG = "!", PATIENCE = 8000;
  const flag = (name, on = true) => document.body.classList.toggle(name, on);

  // Each item is kept twice. A tab's own copy lets two tabs play apart, and the lasting copy, which
  // a new tab starts from, is that of whichever tab changed it last.
  const OWN = "sessionStorage", LASTING = "localStorage";
  const known = {}, unkept = new Set();
  const read = (store, key) => {
    try {
      return window[store].getItem(`tablebook/${key}`);
    } catch {
      return null;
    }
  };
  const write = (store, key, text) => {
    try {
      // First, so that a full store does not bring back an older place.
      window[store].removeItem(`tablebook/${key}`);
      if (text === TOO_LONG) return false;
      window[store].setItem(`tablebook/${key}`, text);
      return true;
    } catch {
      return false;
    }
  };
  const recall = (key) => {
    const text = read(OWN, key) ?? read(LASTING, key) ?? "";
    return (known[key] = text.length > MOST ? TOO_LONG : text);
  };
  const seen = {};
  const keep = (key, text) => {
    if (seen[key] === text) return;
    seen[key] = text;
    let isKept = true;
    if (key.endsWith("/solved")) {
      // Lessons that were solved in any tab add up.
      const numbers = `${read(LASTING, key)} ${text}`.match(/\b\d{1,2}\b/g);
      isKept = write(LASTING, key, [...new Set(numbers)].join(" "));
    } else {
      isKept = write(OWN, key, text);
      if (text !== known[key]) isKept = write(LASTING, key, text) && isKept;
    }
    known[key] = text;
    unkept[isKept ? "delete" : "add"](key);
    flag("tb-unkept", unkept.size > 0);
  };

  const begin = (bridge) => {
    const inbox = bridge.querySelector("input");
    let visits = 0, answered = 0, arrival = {
      languages: navigator.languages.slice(0, 50),
      kept: Object.fromEntries(
        [...bridge.querySelectorAll("[data-key]")].map(({dataset: {key}}) => [key, recall(key)]),
      ),
    };
    const visit = (address) => {
      inbox.value = JSON.stringify({number: ++visits, address: address.slice(0, 200), ...arrival});
      inbox.dispatchEvent(new Event("change", {bubbles: true}));
    };
    const follow = () => {
      for (const {dataset} of bridge.querySelectorAll("[data-text]")) keep(dataset.key, dataset.text);
      const {visit, address, language} = bridge.querySelector("[data-visit]")?.dataset ?? {};
      if (Number(visit) !== visits) return;
      const here = location.hash.slice(1), page = (text) => text.replace(/\/rules\/.*/, "/rules");
      if (address !== here) {
        // Neither a tidied address nor each letter of a search is a step for Back.
        const isStep = answered === visits && page(address) !== page(here);
        history[isStep ? "pushState" : "replaceState"](null, "", `${location.href.split("#")[0]}#${address}`);
      }
      keep("address", address);
      answered = visits;
      arrival = {};
      document.documentElement.lang = language;
      flag("tb-arriving", false);
    };
    new MutationObserver(follow).observe(bridge, {childList: true, subtree: true});
    // The event comes late, and `follow` may have put the old address back by then.
    window.addEventListener("hashchange", ({newURL}) => visit(new URL(newURL).hash.slice(1)));
    const last = recall("address");
    visit(location.hash.slice(1) || last);
  };

  const watch = (kernel) => {
    const lose = () => {
      flag("tb-arriving", false);
      flag("tb-lost");
      document.querySelector(".tb-reconnect")?.focus();
    };
    let hasHungUp = false;
    // Voila hangs up as the page begins to leave, which is no news unless it then stays.
    const hear = (_kernel, status) => {
      if (!/dead|restarting|^connecting|disconnected/.test(status)) return;
      hasHungUp = true;
      setTimeout(() => (kernel.isDisposed ? setTimeout(lose, PATIENCE) : lose()));
    };
    kernel.statusChanged.connect(hear);
    kernel.connectionStatusChanged.connect(hear);

    const askServer = () =>
      fetch(`${kernel.serverSettings.baseUrl}api/kernels/${kernel.id}`, {
        cache: "no-store", signal: AbortSignal.timeout(PATIENCE),
      }).then(({status}) => status, () => 503);
    // A hub answers 424 for a server that it has stopped.
    const isSilent = (status) => status >= 500 || status === 424;
    // A socket may not notice that its network or its kernel has gone. Asking only when the visitor
    // acts lets an idle server stop.
    let isAsking = false;
    const check = async () => {
      if (isAsking || document.hidden || document.body.matches(".tb-lost")) return;
      isAsking = true;
      const status = await askServer();
      if (status === 404 || isSilent(status)) lose();
      isAsking = false;
    };
    for (const kind of ["click", "offline", "visibilitychange"]) window.addEventListener(kind, check, true);
    window.addEventListener("click", async ({target}) => {
      if (!target.matches?.(".tb-reconnect")) return;
      flag("tb-silent", false);
      const status = await askServer();
      // Reloading with no server would swap this page for the browser's error.
      if (isSilent(status)) flag("tb-silent");
      else if (status === 200 && !hasHungUp) flag("tb-lost", false);
      else location.reload();
    });
    window.addEventListener("pageshow", ({persisted}) => persisted && location.reload());
  };

  flag("tb-arriving");
  const waiting = setInterval(() => {
    const bridge = document.querySelector(".tb-browser"), kernel = window.jupyterapp?.widgetManager?.kernel;
    // The address is the bridge's last part.
    if (!kernel || !bridge?.querySelector("[data-visit]") || !bridge.querySelector("input")) return;
    clearInterval(waiting);
    begin(bridge);
    watch(kernel);
  }, 20);
}
