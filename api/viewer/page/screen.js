// Keeps the canvas up with the view: coarse pictures while that changes, and the final one once it rests.
import {render} from "./server.js";

const restMilliseconds = 90;
const mostPixels = 3840 * 2160;

export class Screen {
  size = null;  // of the picture, in its own pixels
  #stale = false;
  #moved = false;  // since the last final picture
  #paused = false;
  #wake = () => {};
  #refining = new AbortController();

  // `listeners` gives the `view()`, and hears `failed` and the messages of render().
  constructor(canvas, listeners) {
    this.canvas = canvas;
    this.listeners = listeners;
    this.#run();
  }

  // Centres the largest picture of this shape, with one pixel for each of the display's.
  layOut(shape) {
    const room = this.canvas.parentElement.getBoundingClientRect();
    const shownWidth = Math.min(room.width, room.height * shape);
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels * shape) / shownWidth);
    const height = Math.max(Math.floor(shownWidth / shape * density), 1);
    const width = Math.max(Math.round(height * shape), 1);
    const margin = (outer, inner) => `${Math.round((outer - inner / density) / 2)}px`;
    Object.assign(this.canvas.style, {
      width: `${width / density}px`,
      height: `${height / density}px`,
      left: margin(room.width, width),
      top: margin(room.height, height),
    });
    if (width === this.size?.width && height === this.size?.height) return;
    this.size = {width, height};
    this.redraw();
  }

  // After a change that has not `moved` anything, the picture stays until the final one covers it. A coarse picture in
  // hand is not cancelled, or a steady drag would never show one.
  redraw({moved} = {moved: true}) {
    this.#stale = true;
    this.#moved ||= moved;
    this.canvas.setAttribute("aria-busy", true);
    this.#refining.abort();
    this.#wake();
  }

  // Runs work that needs the server to itself.
  async pauseFor(work) {
    this.#paused = true;
    this.#refining.abort();
    try {
      await work();
    } finally {
      this.#paused = false;
      this.#wake();
    }
  }

  #nextChange(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (milliseconds) setTimeout(resolve, milliseconds);
    });
  }

  async #run() {
    for (;;) {
      while (!this.#stale || !this.size || this.#paused) await this.#nextChange();
      this.#stale = false;
      this.#refining = new AbortController();
      const {signal} = this.#refining;
      try {
        if (this.#moved) await this.#show("coarse", new AbortController().signal);
        if (!signal.aborted) await this.#nextChange(restMilliseconds);
        const whole = !signal.aborted && await this.#show(this.#moved ? "refined" : "final", signal);
        if (whole && !this.#stale) this.#moved = false;
        else this.#stale = true;
      } catch (error) {
        this.listeners.failed(error);
      }
      if (!this.#stale) this.canvas.setAttribute("aria-busy", false);
    }
  }

  #show(path, signal) {
    const size = this.size;
    return render(path, {...size, view: this.listeners.view()}, signal, {
      ...this.listeners,
      strip: (strip) => this.#draw(strip),
      done: (message) => this.listeners.done({...message, ...size, final: path !== "coarse"}),
    });
  }

  // The canvas takes the size of each picture, and the browser scales it to the page. Strips cover the picture before.
  async #draw({file, top, rows, of}) {
    const {canvas} = this;
    const strip = await createImageBitmap(file, {colorSpaceConversion: "none"});
    const context = canvas.getContext("2d");
    if (canvas.width !== strip.width || canvas.height !== of) {
      const before = rows < of ? await createImageBitmap(canvas) : null;
      Object.assign(canvas, {width: strip.width, height: of});
      if (before) context.drawImage(before, 0, 0, canvas.width, canvas.height);
    }
    context.clearRect(0, top, canvas.width, rows);
    context.drawImage(strip, 0, top);
    strip.close();
    canvas.hidden = false;
  }
}
