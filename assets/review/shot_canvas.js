// Shows shot A, an optional shot B to the right of the wipe, and their pins. A side is "a" or "b".

const SIDES = ["a", "b"];
const PIN_SIZE = 28;
/** A side with less than this fraction of the visible width becomes active only by explicit selection. */
const MIN_ACTIVE_FRACTION = 0.1;

const getOppositeSide = (side) => (side === "a" ? "b" : "a");

/** Decodes the embedded PNG on first use, so that a long page opens quickly. */
function getOriginalUrl(shot) {
  if (!shot.url) {
    const text = atob(document.querySelectorAll(".original")[shot.index].textContent);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
    shot.url = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
  }
  return shot.url;
}

class ShotCanvas {
  element = getElement("canvas");
  viewport = new Viewport();
  shots = { a: null, b: null };
  /** The divider's position, in percent of the canvas's width. */
  wipe = 50;
  /** The side that receives verdicts and downloads. `updateActiveSide` keeps `activeSide` visible. */
  activeSide = "a";

  /** `onPinClick` receives a side and a note ID; `onPinFocus` a side and image coordinates. */
  constructor(feedback, { onPinClick, onPinFocus }) {
    Object.assign(this, { feedback, onPinClick, onPinFocus });
    // Without `overflow: clip`, focusing an off-screen pin scrolls the canvas and offsets every pointer position.
    this.element.addEventListener("scroll", () => this.element.scrollTo(0, 0));
  }

  get activeShot() {
    return this.shots[this.activeSide];
  }

  get dividerX() {
    return (this.shots.b ? this.wipe / 100 : 1) * this.viewport.width;
  }

  setShotA(shot) {
    this.shots.a = shot;
    this.viewport.setReferenceSize(shot);
    if (this.shots.b && this.#getVisibleFraction("a") < MIN_ACTIVE_FRACTION) this.wipe = 100;
    this.activeSide = "a";
  }

  /** `shot` is null to end the comparison. */
  setShotB(shot) {
    if (!this.shots.b || this.wipe === 100) this.setWipe(50);
    this.shots.b = shot;
    if (!shot) this.activeSide = "a";
  }

  setWipe(percent) {
    this.wipe = clamp(percent, 0, 100);
    this.activeSide = this.shots.b && this.wipe < 50 ? "b" : "a";
  }

  flip() {
    this.setWipe(this.activeSide === "a" ? 0 : 100);
  }

  /** Activates `side`, and moves the wipe if `side` is hidden. */
  showSide(side) {
    if (this.shots.b && !this.#isSideVisible(side)) this.wipe = side === "a" ? 100 : 0;
    this.activeSide = side;
  }

  /** Activates the opposite side if `activeSide` has no more than `minFraction` of the visible width. */
  updateActiveSide(minFraction = 0) {
    if (this.shots.b && this.#getVisibleFraction(this.activeSide) <= minFraction) this.activeSide = getOppositeSide(this.activeSide);
  }

  getSideAt({ x }) {
    return this.shots.b && x > this.dividerX ? "b" : "a";
  }

  /** Returns the center of the visible part of the shot on `side`. */
  getVisibleCenter(side) {
    const { left, right, top, bottom } = this.#getVisibleBounds(side);
    return { x: (left + right) / 2, y: (top + bottom) / 2 };
  }

  /** Pans and moves the wipe as needed to show `point`, which is in the image coordinates of `side`. */
  revealPoint(side, point) {
    const shot = this.shots[side];
    const { width, height } = this.viewport;
    const { x, y } = this.viewport.toCanvasPosition(shot, point);
    if (x < 0 || x > width || y < 0 || y > height) {
      const [left, right] = this.#getSideRange(side);
      this.viewport.pan(shot, (left < right ? (left + right) / 2 : width / 2) - x, height / 2 - y);
    }
    if (this.#isHiddenByWipe(side, this.viewport.toCanvasPosition(shot, point))) this.wipe = side === "a" ? 100 : 0;
    this.activeSide = side;
  }

  /** `selectedNoteId` is the note whose pin is highlighted. */
  render(selectedNoteId) {
    const isComparing = Boolean(this.shots.b);
    for (const id of ["b-layer", "divider", "wipe", "flip"]) getElement(id).hidden = !isComparing;
    getElement("b-layer").style.clipPath = `inset(0 0 0 ${this.dividerX}px)`;
    getElement("divider").style.left = `${this.dividerX}px`;
    getElement("divider").classList.toggle("at-edge", this.wipe % 100 === 0);
    getElement("wipe").value = this.wipe;
    for (const side of SIDES) {
      const label = getElement(`${side}-name`);
      label.hidden = !isComparing || !this.#isSideVisible(side);
      label.classList.toggle("active", side === this.activeSide);
      if (this.shots[side]) this.#renderImage(side);
      this.#renderPins(side, selectedNoteId);
    }
    const [zoomA, zoomB] = SIDES.map((side) => `${Math.round(100 * this.#getMagnification(this.shots[side] ?? this.shots.a))}%`);
    getElement("zoom").textContent = zoomA === zoomB ? zoomA : `A ${zoomA}, B ${zoomB}`;
  }

  /** Returns device pixels per image pixel. */
  #getMagnification(shot) {
    return this.viewport.getScale(shot) * devicePixelRatio;
  }

  #getSideRange(side) {
    return side === "a" ? [0, this.dividerX] : [this.dividerX, this.viewport.width];
  }

  #getVisibleBounds(side) {
    const { left, top, width, height } = this.viewport.getBounds(this.shots[side]);
    const [minX, maxX] = this.#getSideRange(side);
    return {
      left: Math.max(left, minX),
      right: Math.min(left + width, maxX),
      top: Math.max(top, 0),
      bottom: Math.min(top + height, this.viewport.height),
    };
  }

  #getVisibleWidth(side) {
    if (!this.shots[side]) return 0;
    const { left, right } = this.#getVisibleBounds(side);
    return Math.max(right - left, 0);
  }

  #getVisibleFraction(side) {
    return this.#getVisibleWidth(side) / (this.#getVisibleWidth("a") + this.#getVisibleWidth("b"));
  }

  #isSideVisible(side) {
    return this.#getVisibleWidth(side) > 0;
  }

  #isHiddenByWipe(side, { x }) {
    if (!this.shots.b) return false;
    if (this.wipe % 100 === 0) return this.wipe === (side === "a" ? 0 : 100);
    return side === "a" ? x > this.dividerX + 1 : x < this.dividerX - 1;
  }

  #renderImage(side) {
    const shot = this.shots[side];
    const image = getElement(side);
    if (image.src !== getOriginalUrl(shot)) Object.assign(image, { src: getOriginalUrl(shot), alt: shot.name });
    for (const [property, value] of Object.entries(this.viewport.getBounds(shot))) image.style[property] = `${value}px`;
    image.classList.toggle("magnified", this.#getMagnification(shot) > 1.999);
    getElement(`${side}-name`).textContent = `${side.toUpperCase()}: ${shot.name}`;
  }

  #renderPins(side, selectedNoteId) {
    const shot = this.shots[side];
    const items = (shot ? this.feedback.getNotes(shot) : []).map((note, index) => ({ key: note.id, note, index }));
    const createPin = ({ note }) => createElement("button", {
      className: "pin",
      onclick: () => this.onPinClick(side, note.id),
      onfocus: () => this.onPinFocus(side, note),
    }, createElement("span"));
    reconcileChildren(getElement(`${side}-pins`), items, createPin, (pin, { note, index }) => {
      const position = this.viewport.toCanvasPosition(shot, note);
      const isResolved = this.feedback.isResolved(note);
      pin.hidden = this.#isHiddenByWipe(side, position) || (isResolved && note.id !== selectedNoteId);
      pin.ariaLabel = `Pin of note ${index + 1} on ${shot.name}`;
      pin.firstChild.textContent = index + 1;
      Object.assign(pin.style, { left: `${position.x}px`, top: `${position.y}px` });
      pin.classList.toggle("earlier", note.render !== shot.id || isResolved);
      pin.classList.toggle("selected", note.id === selectedNoteId);
      // Near the top or right edge, the pin extends toward the inside to avoid clipping.
      pin.classList.toggle("below", position.y >= 0 && position.y < PIN_SIZE);
      pin.classList.toggle("leftward", position.x <= this.viewport.width && position.x > this.viewport.width - PIN_SIZE);
    });
  }
}
