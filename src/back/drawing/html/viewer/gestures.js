// The mouse, the wheel and fingers on the stage.

/** @import { Point } from "./data.js" */
/** @import { Stage } from "./stage.js" */
import { clamp } from "./grid.js";

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** How far apart two fingers are. It is never zero, since it divides. @param {Point} a @param {Point} b */
const gap = (a, b) => Math.max(distance(a, b), 1);

/**
 * `point` gets the cell under the pointer or null, and `choose` a cell that was clicked.
 * @param {Stage} stage @param {{point(cell: number | null): void, choose(cell: number): void}} handlers @param {AbortSignal} signal
 */
export function watchGestures(stage, { point, choose }, signal) {
  const { element, camera } = stage;
  /** Where each pointer is, by its id. @type {Map<number, Point>} */
  const pressed = new Map();
  let travelled = 0;
  const isClick = () => travelled < 5;

  const place = (/** @type {MouseEvent} */ event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  /** @param {number} id @param {Point} from @param {Point} to */
  const drag = (id, from, to) => {
    const other = [...pressed].find(([pointer]) => pointer !== id)?.[1];
    pressed.set(id, to);
    travelled += distance(from, to);
    element.classList.toggle("dragging", !isClick());
    // With two fingers, the point between them moves half as far.
    if (other) camera.zoom(gap(to, other) / gap(from, other), [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]);
    const share = other ? 1 / 2 : 1;
    camera.pan(share * (to[0] - from[0]), share * (to[1] - from[1]));
  };

  const release = (/** @type {PointerEvent} */ event) => {
    element.classList.remove("dragging");
    return pressed.delete(event.pointerId);
  };

  /** @type {{[Type in keyof HTMLElementEventMap]?: (event: HTMLElementEventMap[Type]) => void}} */
  const handlers = {
    pointerdown(event) {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      pressed.set(event.pointerId, place(event));
      travelled = pressed.size > 1 ? Infinity : 0;
    },
    pointermove(event) {
      const from = pressed.get(event.pointerId);
      if (from) drag(event.pointerId, from, place(event));
      else point(stage.pick(place(event)));
    },
    pointerup(event) {
      const cell = stage.pick(place(event));
      if (release(event) && isClick() && cell !== null) choose(cell);
    },
    pointercancel: release,
    pointerleave: () => point(null),
    dblclick(event) {
      const cell = stage.pick(place(event));
      if (cell !== null) camera.closeUp(cell);
    },
    wheel(event) {
      event.preventDefault();
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      camera.zoom(2 ** clamp(-pixels / (event.ctrlKey ? 80 : 240), -1, 1), place(event));
    },
  };
  for (const [type, handler] of Object.entries(handlers)) {
    element.addEventListener(type, /** @type {EventListener} */ (handler), { passive: false, signal });
  }
}
