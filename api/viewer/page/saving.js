// The dialog that renders the view at any size, and hands the file to the browser as a download.
import {render} from "./server.js";

const byId = (id) => document.getElementById(id);
const [dialog, width, height, note, progress] = ["saving", "width", "height", "saving-note", "saving-progress"].map(byId);

function download(file, name) {
  const link = Object.assign(document.createElement("a"), {download: name});
  link.href = URL.createObjectURL(new Blob([file], {type: "image/png"}));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function save(view, name) {
  const cancelling = new AbortController();
  dialog.onclose = () => cancelling.abort();
  note.textContent = "Rendering";
  progress.removeAttribute("value");
  progress.hidden = false;
  byId("download").disabled = true;
  try {
    const whole = await render("file", {width: width.valueAsNumber, height: height.valueAsNumber, view}, cancelling.signal, {
      progress: ({share}) => progress.value = share,
      strip: ({file}) => download(file, name),
    });
    if (whole) dialog.close();
    else note.textContent = "The picture was not finished.";
  } catch (error) {
    note.textContent = error.message;
  }
  progress.hidden = true;
  byId("download").disabled = false;
}

// `scene` is the status of the server, and `view()` gives the view to save.
export function offerSaving(screen, scene, view) {
  const keepShape = (typed, other, factor) => () => {
    const kept = byId("keep-shape").checked;
    if (kept && typed.valueAsNumber > 0) other.value = Math.max(Math.round(typed.valueAsNumber * factor), 1);
    note.textContent = kept || scene.adapts ? "" : "This scene's camera has one shape. Any other stretches the picture.";
  };
  width.oninput = byId("keep-shape").onchange = keepShape(width, height, 1 / scene.shape);
  height.oninput = keepShape(height, width, scene.shape);
  width.value ||= 2400;
  width.oninput();
  byId("cancel").onclick = () => dialog.close();
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    screen.pauseFor(() => save(view(), `${scene.name.replace(/\.[^.]*$/, "")}.png`));
  };
  dialog.showModal();
  width.select();
}
