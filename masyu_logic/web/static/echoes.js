// The second half of a double click or tap is dropped if the first has changed what lies there.

const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 30;

/** `scene` gives a value that changes whenever what is under the pointer comes to mean something else. */
export function dropEchoes(root, scene) {
  let last = null;
  let isEcho = false;
  const drop = (event) => {
    if (!isEcho || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const down = (event) => {
    const isClose = last && event.timeStamp - last.time < DOUBLE_MS && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_PIXELS;
    isEcho = isClose && last.scene !== scene();
    drop(event);
  };
  const up = ({ x, y, timeStamp }) => isEcho || (last = { x, y, time: timeStamp, scene: scene() });
  root.addEventListener("pointerdown", down, true);
  root.addEventListener("pointerup", up, true);
  root.addEventListener("click", drop, true);
}
