// Keeps an SVG in step with the host's list of shapes. Those that stay are left where they are.
function keepBoard(svg) {
  const defs = svg.querySelector("defs"), layer = svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
  const shapes = [];
  return ({size, order, first, defs: added, shapes: fresh}) => {
    if (!first) for (const node of [defs, layer]) node.replaceChildren();
    shapes.splice(first, Infinity, ...fresh);
    if (added) defs.insertAdjacentHTML("beforeend", added);
    if (svg.getAttribute("viewBox") !== `0 0 ${size.join(" ")}`) svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    const wanted = new Set(order);
    for (const node of [...layer.children]) if (!wanted.has(node.number)) node.remove();
    let next = layer.firstElementChild;
    for (const number of order) {
      if (next?.number === number) next = next.nextElementSibling;
      else {
        (next ?? layer).insertAdjacentHTML(next ? "beforebegin" : "beforeend", shapes[number]);
        (next ? next.previousElementSibling : layer.lastElementChild).number = number;
      }
    }
    while (next) {
      const spare = next;
      next = next.nextElementSibling;
      spare.remove();
    }
  };
}
