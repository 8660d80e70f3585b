// Jupyter hangs up on a message of over 10 MB, and nobody is told. So an empty file of the same
// name goes in its place, with a type by which frame.py knows it.
if (!window.tablebookUploads) {
  window.tablebookUploads = true;
  // The rest of the message needs a little room too.
  const MOST = 10 * 2 ** 20 - 4096;
  const weigh = ({target: input}) => {
    const [file] = input.files;
    if (!(file?.size > MOST)) return;
    const standIn = new DataTransfer();
    standIn.items.add(new File([], file.name, {type: "tablebook/too-large"}));
    input.files = standIn.files;
  };
  // The widget's file input is not in the page, and can be reached only as the widget clicks it.
  window.addEventListener("click", ({target}) => {
    if (!target.closest?.(".tb .widget-upload")) return;
    HTMLInputElement.prototype.click = function () {
      delete HTMLInputElement.prototype.click;
      this.addEventListener("change", weigh, {capture: true});
      this.click();
    };
  }, {capture: true});
}
