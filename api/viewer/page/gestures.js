// Turns the mouse, touches and keys into moves. Places and distances are shares of the picture's height, to the right
// and upwards from its centre.

const degreesForHeight = 180;
const clickSlack = 4;  // pixels

// `moves` has orbit(right, up) in degrees, pan(right, up), zoom(factor, place), focus(place), fit() and reset().
export function listenForGestures(stage, canvas, moves) {
  const placeOf = (event) => {
    const {left, top, width, height} = canvas.getBoundingClientRect();
    return {x: (event.clientX - left - width / 2) / height, y: (top + height / 2 - event.clientY) / height};
  };
  const onPicture = (event) => !canvas.hidden && (event.target === stage || event.target === canvas);
  const pointers = new Map();
  let click = null;  // the press that may yet be one

  // The click that comes back from the editor is not meant for the lens.
  let returnedAt = -Infinity;
  addEventListener("blur", () => addEventListener("focus", (event) => returnedAt = event.timeStamp, {once: true}));

  const pinch = (from, to, other) => {
    const apart = (place) => Math.max(Math.hypot(place.x - other.x, place.y - other.y), 0.01);
    moves.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    moves.zoom(apart(to) / apart(from), {x: (to.x + other.x) / 2, y: (to.y + other.y) / 2});
  };

  stage.addEventListener("pointerdown", (event) => {
    if (!onPicture(event)) return;
    stage.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOf(event));
    click = pointers.size === 1 && event.button === 0 && event.timeStamp - returnedAt > 200 ? event : null;
  });
  stage.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from || (click && Math.hypot(event.clientX - click.clientX, event.clientY - click.clientY) < clickSlack)) return;
    click = null;
    const to = placeOf(event);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((place) => place !== to);
    if (other) pinch(from, to, other);
    else if (event.buttons !== 1 || event.shiftKey) moves.pan(to.x - from.x, to.y - from.y);
    else moves.orbit((to.x - from.x) * degreesForHeight, (to.y - from.y) * degreesForHeight);
  });
  stage.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && click) moves.focus(placeOf(click));
  });
  stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  stage.addEventListener("contextmenu", (event) => onPicture(event) && event.preventDefault());
  stage.addEventListener("wheel", (event) => {
    if (!onPicture(event)) return;
    event.preventDefault();
    // A touchpad's pinch comes as small steps of the wheel with Ctrl.
    const pixels = event.deltaY * [1, 33, 400][event.deltaMode] * (event.ctrlKey ? 5 : 1);
    moves.zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 800), placeOf(event));
  }, {passive: false});

  const centre = {x: 0, y: 0};
  const step = (right, up) => (event) => event.shiftKey ? moves.pan(right / 40, up / 40) : moves.orbit(right * 5, up * 5);
  const keys = {
    "ArrowLeft": step(-1, 0),
    "ArrowRight": step(1, 0),
    "ArrowUp": step(0, 1),
    "ArrowDown": step(0, -1),
    "+": () => moves.zoom(1.1, centre),
    "=": () => moves.zoom(1.1, centre),
    "-": () => moves.zoom(1 / 1.1, centre),
    "Enter": () => moves.focus(centre),
    "f": moves.fit,
    "r": moves.reset,
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const forControl = event.target !== document.body && event.target !== canvas;
    if (!action || forControl || canvas.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
  // A press on the picture takes the keys back from the controls.
  stage.addEventListener("pointerdown", () => document.activeElement.blur());
}
