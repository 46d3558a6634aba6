// Ties the controls to the view. The view has a member for each option of the command line that the page can set.
// Whatever comes from the server goes into the page as text, never as markup.
import {listenForGestures} from "./gestures.js";
import {offerSaving} from "./saving.js";
import {Screen} from "./screen.js";
import {ask} from "./server.js";

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const rounded = (value, decimals) => Number(value.toFixed(decimals));
const shortened = (value) => Number(value.toPrecision(4));

let scene = await ask("status");
const firstView = scene.view;
const view = structuredClone(firstView);
let shown = null;  // what the server has said of the picture on the screen
let failure = "";  // of the last picture

// Short numbers make a command line that people can read.
function viewToRender() {
  return {
    ...view,
    orbit: view.orbit.map((angle, i) => angle === firstView.orbit[i] ? angle : rounded(angle, 1)),
    pan: view.pan.map((share, i) => share === firstView.pan[i] ? share : rounded(share, 4)),
    zoom: view.zoom === firstView.zoom ? view.zoom : shortened(view.zoom),
  };
}

function change(changes, {moved} = {moved: false}) {
  Object.assign(view, changes);
  showControls();
  screen.redraw({moved});
}

const move = (changes) => change(changes, {moved: true});

// What the page shows

function showState(text, share) {
  byId("state").textContent = text;
  byId("progress").hidden = share === undefined;
  if (share === null) byId("progress").removeAttribute("value");
  else byId("progress").value = share ?? 0;
}

function showError() {
  byId("error").textContent = scene.error || failure;
  byId("error").hidden = !byId("error").textContent;
}

function showControls() {
  for (const name of ["gi", "floor", "outline"]) byId(name).checked = view[name];
  byId("ao").checked = view.ao ?? (scene.studio && shown?.ao);
  byId("soft-shadows").checked = view.soft_shadows ?? scene.studio;
  byId("aa").disabled = shown?.anti_aliased_anyway;
  byId("aa").checked = view.aa || shown?.anti_aliased_anyway;
  const swatches = [...document.getElementsByName("background")];
  for (const swatch of swatches) swatch.checked = swatch.value === (view.background ?? "");
  if (byId("colour").classList.toggle("chosen", !swatches.some((swatch) => swatch.checked)))
    byId("colour").value = view.background;
  byId("blur").checked = view.aperture ?? (scene.blurred || view.focus === "auto");
  byId("aperture").disabled = !shown || !byId("blur").checked;
  for (const id of ["save", "copy-command", "fit", "reset", "blur"]) byId(id).disabled = !shown;
  byId("copy-camera").disabled = !shown?.camera;
}

const screen = new Screen(byId("picture"), {
  view: viewToRender,
  about(message) {
    shown = message;
    showState("Tracing the picture", 0);
    if (shown.aperture > 0 && document.activeElement !== byId("aperture"))
      byId("aperture").value = Math.log2(shown.aperture / shown.focus);
    showControls();
  },
  progress: ({pass, share}) => showState(`Tracing the ${pass}`, share),
  done({final, width, height, seconds, backend}) {
    showState(final ? `${width} × ${height} · ${seconds.toFixed(2)} s · ${backend}` : "Preview");
    failure = "";
    showError();
  },
  failed(error) {
    failure = error.message;
    showState("");
    showError();
  },
});

// The camera

const moves = {
  // The objects follow the hand, so the camera goes the other way.
  orbit(right, up) {
    const wrapped = (angle) => angle - 360 * Math.round(angle / 360);
    move({orbit: [wrapped(view.orbit[0] - right), wrapped(view.orbit[1] - up)]});
  },
  pan: (right, up) => move({pan: [view.pan[0] + right, view.pan[1] + up]}),
  // What is at this place stays there.
  zoom(factor, {x, y}) {
    const zoom = clamp(view.zoom * factor, 0.01, 1000);
    move({zoom, pan: [x, y].map((at, i) => at + (view.pan[i] - at) * zoom / view.zoom)});
  },
  async focus({x, y}) {
    const canvas = byId("picture");
    const point = [0.5 + x * screen.size.height / screen.size.width, 0.5 - y];
    if (point.some((share) => share < 0 || share > 1)) return;
    byId("ring").style.left = `${canvas.offsetLeft + point[0] * canvas.offsetWidth}px`;
    byId("ring").style.top = `${canvas.offsetTop + point[1] * canvas.offsetHeight}px`;
    byId("ring").animate({opacity: [1, 1, 0], scale: [1.4, 1, 1]}, 700);
    const lens = await ask("lens", {...screen.size, view: viewToRender(), x: point[0], y: point[1]});
    if (!lens) return;
    const opens = !byId("blur").checked || view.focus === "auto";
    change({focus: shortened(lens.focus), aperture: opens ? shortened(lens.aperture) : view.aperture});
  },
  fit: () => move({fit: true, zoom: 1, pan: [0, 0]}),
  reset() {
    const {orbit, zoom, pan, fit, aperture, focus} = firstView;
    move({orbit, zoom, pan, fit, aperture, focus});
  },
};
listenForGestures(byId("stage"), byId("picture"), moves);
byId("fit").onclick = moves.fit;
byId("reset").onclick = moves.reset;
// The slider gives the aperture as a share of the distance in focus, which suits scenes of any scale.
byId("aperture").oninput = ({target}) => change({aperture: shortened(shown.focus * 2 ** target.valueAsNumber)});
byId("blur").onchange = ({target}) => {
  if (scene.blurred) change({aperture: target.checked ? null : 0});
  else change({aperture: null, focus: target.checked ? "auto" : null});
};

// The look

for (const name of ["gi", "floor", "outline", "aa"]) byId(name).onchange = ({target}) => change({[name]: target.checked});
byId("ao").onchange = ({target}) => change({ao: target.checked || (scene.studio ? false : null)});
byId("soft-shadows").onchange = ({target}) => {
  const [on, off] = scene.studio ? [null, 0] : ["auto", null];
  change({soft_shadows: target.checked ? firstView.soft_shadows || on : off});
};
for (const input of document.querySelectorAll(".swatches input"))
  input.oninput = input.onclick = () => move({background: input.value || null});

// Keeping the view

// The text also shows in a box, from which it can be copied where the browser refuses the clipboard.
function offerCopy(button, textOf) {
  const label = button.textContent;
  button.onclick = async () => {
    Object.assign(byId("copied"), {value: textOf(), hidden: false});
    try {
      await navigator.clipboard.writeText(textOf());
      button.textContent = "Copied";
      setTimeout(() => button.textContent = label, 1200);
    } catch {
      byId("copied").select();
    }
  };
}
offerCopy(byId("copy-command"), () => shown.command);
offerCopy(byId("copy-camera"), () => shown.camera);
byId("save").onclick = () => offerSaving(screen, scene, viewToRender);

// Following the scene

const layOut = () => scene.revision > 0 && screen.layOut(scene.shape);
new ResizeObserver(layOut).observe(byId("stage"));
byId("name").textContent = byId("name").title = scene.name;
document.title = `${scene.name} – wfrt`;

try {
  for (let before = {revision: 0};; before = scene, scene = await ask("status", {seen: scene.news})) {
    if (scene.reading) showState("Reading the scene", null);
    else if (scene.error) showState(scene.revision > 0 ? "The last good picture" : "");
    layOut();
    if (scene.revision !== before.revision) screen.redraw();
    showError();
    showControls();
  }
} catch {
  scene.error = "wfrt has stopped, or the connection to it is lost.";
  showState("");
  showError();
}
