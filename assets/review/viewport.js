// Zoom and pan. Positions are CSS pixels in the canvas; image coordinates run from 0 to 1, from the top left.

class Viewport {
  /** The size of the canvas. */
  width = 1;
  height = 1;
  /** The size of shot A, to which `scale` applies. */
  referenceSize = { width: 1, height: 1 };
  /** CSS pixels per image pixel. */
  scale = 1;
  /** The image coordinates at the center of the canvas, for both shots. */
  center = { x: 0.5, y: 0.5 };
  isFitted = true;
  /** Whether a shot of another size is scaled to the bounds of A. If false, both shots have the same scale. */
  matchesSizes = true;

  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.isFitted) this.fit();
  }

  /** `scale` and `center` are preserved if the size is unchanged, so that shots of one size show the same region. */
  setReferenceSize({ width, height }) {
    if (width === this.referenceSize.width && height === this.referenceSize.height) return;
    this.referenceSize = { width, height };
    this.fit();
  }

  fit() {
    this.scale = Math.min(this.width / this.referenceSize.width, this.height / this.referenceSize.height) || 1;
    Object.assign(this, { center: { x: 0.5, y: 0.5 }, isFitted: true, matchesSizes: true });
  }

  showActualSize() {
    Object.assign(this, { scale: 1 / devicePixelRatio, isFitted: false, matchesSizes: false });
  }

  getScale(shot) {
    const { width, height } = this.referenceSize;
    return this.scale * (this.matchesSizes ? Math.min(width / shot.width, height / shot.height) : 1);
  }

  /** Returns the bounds of `shot`, with the origin rounded to device pixels. */
  getBounds(shot) {
    const [width, height] = [shot.width * this.getScale(shot), shot.height * this.getScale(shot)];
    const snapToDevicePixel = (value) => Math.round(value * devicePixelRatio) / devicePixelRatio;
    const left = snapToDevicePixel(this.width / 2 - this.center.x * width);
    const top = snapToDevicePixel(this.height / 2 - this.center.y * height);
    return { left, top, width, height };
  }

  /** Keeps the point of `shot` under `anchor` fixed. */
  zoom(shot, factor, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const ratio = clamp(this.scale * factor, 0.01, 64) / this.scale;
    this.scale *= ratio;
    this.pan(shot, (this.width / 2 - anchor.x) * (ratio - 1), (this.height / 2 - anchor.y) * (ratio - 1));
  }

  /** Moves `shot` by CSS pixels. The center of the canvas always stays inside `shot`. */
  pan(shot, deltaX, deltaY) {
    const { width, height } = this.getBounds(shot);
    this.center = { x: clamp(this.center.x - deltaX / width, 0, 1), y: clamp(this.center.y - deltaY / height, 0, 1) };
    this.isFitted = false;
  }

  toImageCoordinates(shot, { x, y }) {
    const { left, top, width, height } = this.getBounds(shot);
    return { x: clamp((x - left) / width, 0, 1), y: clamp((y - top) / height, 0, 1) };
  }

  toCanvasPosition(shot, { x, y }) {
    const { left, top, width, height } = this.getBounds(shot);
    return { x: left + x * width, y: top + y * height };
  }
}
