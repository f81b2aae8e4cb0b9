// Turns pointer and wheel events on the canvas into pan, zoom and click callbacks.

const MAX_CLICK_DISTANCE = 5;

function getPointerPosition(element, event) {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function bindGestures(element, { onPan, onZoom, onClick }) {
  const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const isOnControl = (event) => event.target.closest("button, #divider");
  const positionByPointerId = new Map();
  let dragDistance = 0;

  element.addEventListener("pointerdown", (event) => {
    if (isOnControl(event) || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    positionByPointerId.set(event.pointerId, getPointerPosition(element, event));
    dragDistance = 0;
  });
  element.addEventListener("pointermove", (event) => {
    const previous = positionByPointerId.get(event.pointerId);
    if (!previous) return;
    const position = getPointerPosition(element, event);
    positionByPointerId.set(event.pointerId, position);
    dragDistance += getDistance(previous, position);
    const pinchAnchor = [...positionByPointerId.values()].find((other) => other !== position);
    if (pinchAnchor) onZoom((getDistance(position, pinchAnchor) || 1) / (getDistance(previous, pinchAnchor) || 1), pinchAnchor);
    else if (dragDistance >= MAX_CLICK_DISTANCE) onPan(position.x - previous.x, position.y - previous.y);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    element.addEventListener(type, (event) => positionByPointerId.delete(event.pointerId));
  }
  element.addEventListener("click", (event) => {
    if (dragDistance < MAX_CLICK_DISTANCE && !isOnControl(event)) onClick(getPointerPosition(element, event), event);
  });
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    onZoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.06 : 0.002)), getPointerPosition(element, event));
  }, { passive: false });
}
