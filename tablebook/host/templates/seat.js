// Puts the parts that the host sends in their places, and sends back what the player does.
// It knows no rule: even a tap on the board goes back as a bare point.
{
  const $ = (id) => document.getElementById(id), all = (selector) => document.querySelectorAll(selector);
  const body = document.body, title = document.title;
  const flag = (name, on) => body.classList.toggle(name, Boolean(on));
  const sideways = matchMedia("(orientation: landscape) and (min-width: 600px)");
  const wide = matchMedia("(orientation: landscape) and (min-width: 900px) and (min-height: 501px)");
  // A press this soon after a choice, and on the board this near, is half of a double tap.
  const SOON = 300, NEAR = 30;
  let ticket = "", isLive = false, chosen = {at: -SOON}, byKeys = false, heard = 0, lens = [], opening = null;
  const kept = {
    get: (name) => { try { return sessionStorage[location.pathname + body.dataset.game + name]; } catch { return undefined; } },
    set: (name, value) => { try { sessionStorage[location.pathname + body.dataset.game + name] = value; } catch {} },
  };
  const send = (what, more) => isLive && line.send({do: what, ...more});

  // Tabs, and talk that has not been read

  const open = (tab) => {
    tab = tab === "board" && sideways.matches ? "log" : tab;
    kept.set("tab", body.dataset.tab = tab);
    for (const button of all("nav button")) button.setAttribute("aria-current", button.dataset.open === tab);
    for (const pane of all(".pane")) pane.classList.toggle("open", pane.dataset.pane === tab);
    send("log", {on: tab === "log"});
    countUnread();
  };
  const countUnread = () => {
    if (body.dataset.tab === "talk" && heard) kept.set("read", read = heard);
    const unread = heard - read, latest = [...all("#talk .tb-said:not(.tb-own)")].at(-1);
    $("unread").hidden = $("overheard").hidden = unread <= 0 || !latest;
    $("unread").textContent = unread;
    if (latest && $("overheard").textContent !== latest.textContent) $("overheard").replaceChildren(latest.cloneNode(true));
  };
  let read = Number(kept.get("read") ?? 0);

  // What the host sends

  const refill = (node, html) => {
    const focused = node.contains(document.activeElement) && document.activeElement.id;
    const scrolled = node.querySelector(".tb-scroll")?.scrollTop;
    node.innerHTML = html;
    if (focused) $(focused)?.focus();
    if (scrolled && node.id !== "answers") node.querySelector(".tb-scroll")?.scrollTo(0, scrolled);
  };
  const takers = {
    // The same link may lead on to the next game.
    game: (now) => now === body.dataset.game || location.reload(),
    ticket(now) {
      if (now && !ticket && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
      flag("asked", ticket = now);
      document.title = (now ? "● " : "") + title;
    },
    over(is) {
      flag("over", is);
      if (is) $("felt").scrollTo(0, 0);
    },
    me(name) {
      flag("named", name);
      if (!$("name")) return;
      $("me").textContent = name;
      if (document.activeElement !== $("name")) $("name").value = name;
    },
    heard: (count) => heard = count,
    // A whisper must never turn into talk to all because the menu was drawn again.
    listeners(html) {
      const menu = $("listeners"), picked = menu?.selectedOptions[0];
      if (!menu) return;
      menu.innerHTML = html;
      if (picked && ![...menu.options].some(({value}) => value === picked.value)) menu.append(picked);
      menu.value = picked?.value ?? "";
    },
    rating([stars, note]) {
      if (stars && $("rating")) [$("rating").stars.value, $("rating").text.value] = [stars, note];
    },
    board(picture) {
      paint(picture);
      [size, $("table").hidden] = [picture.size, false];
    },
    lens: (box) => lens = box,
    lit: (y) => lit = y,
    done(what) {
      for (const button of all("form button")) button.disabled = false;
      const said = document.querySelector("[data-do=say] input");
      if (what === "say") said.value = said.value.replace(said.dataset.sent, "");
    },
  };
  const paint = keepBoard($("board").firstElementChild);
  let lit = -1, size = [1, 1];
  const onNews = (news) => {
    const height = $("table").offsetHeight, isNewQuestion = news.ticket && news.ticket !== ticket;
    for (const [name, part] of Object.entries(news)) {
      if (name in takers) takers[name](part);
      else if ($(name)) refill($(name), part);
    }
    const [width, high] = size;
    $("table").style.setProperty("--aspect", width / high);
    const [x, y, side, , isClose] = lens, share = (length, of) => `${100 * length / of}%`;
    $("lens").hidden = !lens.length;
    $("lens").className = isClose ? "close" : "";
    Object.assign($("lens").style, {left: share(x, width), top: share(y, high), width: share(side, width), height: share(side, high)});
    countUnread();
    if (isNewQuestion && lit >= 0) bringIntoSight(lit * scale(), 130);
    else if (news.done === "tap" && opening !== null && $("table").offsetHeight > height) {
      bringIntoSight(opening, $("table").offsetHeight - height + 130);
    }
    // Not a button, or one more Enter would answer the next question too.
    if (byKeys && ticket && [body, $("choices")].includes(document.activeElement)) $("prompt").focus();
  };
  const scale = () => $("table").offsetWidth / size[0];
  const bringIntoSight = (y, height) => {
    const felt = $("felt"), top = $("table").offsetTop + y - 45;
    felt.scrollTop = Math.min(top, Math.max(felt.scrollTop, top + height - felt.clientHeight));
  };
  const onState = (state) => {
    for (const each of ["joining", "away", "hasty", "crowded"]) flag(each, each === state);
    isLive = state === "live";
    rest();
    takers.done();
    if (isLive && body.dataset.tab === "log") send("log", {on: true});
    if (isLive && $("ask").value) send("ask", {text: $("ask").value});
  };

  // What the player does

  const rest = () => {
    const left = chosen.at + SOON - performance.now();
    $("choices").disabled = !isLive || left > 0;
    if (left > 0) setTimeout(rest, left);
  };
  const noteChoice = ({clientX: x, clientY: y}) => {
    chosen = {at: performance.now(), x, y};
    rest();
  };
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button"), {choice, back, why, deal, privately, undeal, flag: kind, open: tab} = button?.dataset ?? {};
    if ((choice ?? back) !== undefined) {
      send(choice === undefined ? "take_back" : "choose", {text: choice, ticket: button.parentNode.dataset.ticket});
      if (byKeys) $("prompt").focus();
      noteChoice(event);
    } else if (deal ?? undeal) {
      // A line's buttons change under the finger, so half of a double tap would undo the other.
      if (performance.now() - chosen.at < SOON) return;
      send(deal ? "deal" : "undeal", {text: ($("privately").checked && privately) || (deal ?? undeal)});
      noteChoice(event);
    } else if (why) send("why", {text: why});
    else if (tab) open(tab);
    else if (kind && send("flag", {text: kind})) {
      $("flags").hidePopover();
      noteChoice(event);
    } else if (button?.id === "retake") line.connect();
  });
  document.addEventListener("keydown", (event) => {
    byKeys = true;
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches("button")) event.preventDefault();
  });
  document.addEventListener("pointerdown", () => byKeys = false, {capture: true});
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target, {text, to, stars} = Object.fromEntries(new FormData(form));
    if (!send(form.dataset.do, {text, to, stars: stars && Number(stars)})) return;
    form.querySelector("button").disabled = true;
    form.elements.text.dataset.sent = text;
    if (form.dataset.do !== "say") form.elements.text.blur();
  });
  document.addEventListener("change", ({target: {id, value, checked}}) => {
    if (id === "offers") send("offers", {when: value});
    else if (id === "usual") send("by_hand", {on: !checked});
    else if (id === "language") {
      document.cookie = `tablebook-language=${value}; path=/; max-age=31536000; samesite=lax`;
      location.reload();
    }
  });
  let asking = 0;
  $("ask").addEventListener("input", () => {
    clearTimeout(asking);
    asking = setTimeout(() => send("ask", {text: $("ask").value}), 200);
  });

  // The board: a tap, and on a map a drag or a pinch

  const fingers = new Map();
  let press = null;
  const pointOf = ({clientX, clientY}) => {
    const {left, top} = $("table").getBoundingClientRect();
    return {x: (clientX - left) / scale(), y: (clientY - top) / scale()};
  };
  const spread = () => {
    const [one, other] = fingers.values();
    return Math.hypot(one.x - other.x, one.y - other.y);
  };
  $("table").addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    const point = pointOf(event);
    fingers.set(event.pointerId, point);
    const isAgain = performance.now() - chosen.at < SOON && Math.hypot(event.clientX - chosen.x, event.clientY - chosen.y) < NEAR;
    // The ticket is that of the question on screen when the finger came down.
    if (fingers.size === 1) press = {ticket, from: point, isOnMap: event.target === $("lens"), isTap: !isAgain};
    else if (press) Object.assign(press, {isTap: false, apart: spread()});
  });
  $("table").addEventListener("pointermove", (event) => {
    if (!press || !fingers.has(event.pointerId)) return;
    const point = pointOf(event), [x, y, side, across, isClose] = lens;
    fingers.set(event.pointerId, point);
    const [east, south] = [point.x - press.from.x, point.y - press.from.y], cell = side / across;
    if (Math.hypot(east, south) > 12) press.isTap = false;
    if (!press.isOnMap) return;
    if (fingers.size > 1) {
      const [one, other] = fingers.values(), growth = spread() / press.apart;
      if (growth > 1.25 && !isClose) send("pan", {x: (one.x + other.x) / 2, y: (one.y + other.y) / 2});
      else if (growth < 0.8 && isClose) send("widen");
      else return;
      press.isOnMap = false;
    } else if (isClose && !press.apart && Math.max(Math.abs(east), Math.abs(south)) >= cell) {
      const [columns, rows] = [Math.trunc(east / cell), Math.trunc(south / cell)];
      send("pan", {x: x + side / 2 - columns * cell, y: y + side / 2 - rows * cell});
      press.from = {x: press.from.x + columns * cell, y: press.from.y + rows * cell};
    }
  });
  for (const kind of ["pointerup", "pointercancel"]) window.addEventListener(kind, (event) => {
    if (!fingers.delete(event.pointerId)) return;
    if (kind === "pointerup" && press?.isTap) {
      opening = press.from.y * scale();
      send("tap", {ticket: press.ticket, ...press.from});
      noteChoice(event);
    }
    press = null;
  });

  wide.addEventListener("change", () => send("shape", {on: !wide.matches}));
  sideways.addEventListener("change", () => open("board"));
  open(kept.get("tab") ?? "board");
  const query = () => `language=${document.documentElement.lang}&shape=${wide.matches ? "wide" : "tall"}`;
  const line = openLine({query, onNews, onState});
}
