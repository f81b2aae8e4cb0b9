// Connects the controls to the feedback and the canvas.

const page = JSON.parse(getElement("review").textContent);
const shots = page.shots.map((shot, index) => Object.assign(shot, { index }));
const store = new FeedbackStore(page, render);
const { feedback } = store;
const editHistory = new EditHistory(feedback);
const getEditedField = preserveTextFocus(document.querySelector("main"));
let isPinning = false;

/** Returns a function that calls `action` and then renders the page. */
const withRender = (action) => (...parameters) => {
  action(...parameters);
  render();
};

const canvas = new ShotCanvas(feedback, {
  onPinClick: (side, noteId) => {
    canvas.showSide(side);
    render();
    noteList.focusNote(noteId);
  },
  onPinFocus: withRender((side, note) => canvas.revealPoint(side, note)),
});
const { viewport } = canvas;

const noteList = new NoteList(feedback, {
  onEdit: withRender((note) => feedback.writeRecord(note)),
  onDelete: withRender((note) => {
    noteList.deletedIds.add(note.id);
    editHistory.applyEdit(findShot(note.shot), note, { ...note, deleted: true });
    focusCanvas();
  }),
  onRestore: withRender((note) => {
    editHistory.undo(({ after }) => after.id === note.id && after.deleted);
    focusCanvas();
  }),
  onToggleResolved: withRender((note) => {
    const before = { type: "resolution", id: note.id, author: store.reviewerId, resolved: feedback.isResolved(note) };
    editHistory.applyEdit(findShot(note.shot), before, { ...before, resolved: !before.resolved });
  }),
  onLocate: withRender((note) => {
    canvas.revealPoint(canvas.activeSide, note);
    canvas.element.scrollIntoView({ block: "nearest" });
  }),
});

function findShot(name) {
  return shots.find((shot) => shot.name === name);
}

function focusCanvas() {
  canvas.element.focus({ preventScroll: true });
}

function renderPanel() {
  const shot = canvas.activeShot;
  getElement("name").replaceChildren(...formatShotName(shot));
  getElement("sides").hidden = !canvas.shots.b;
  for (const side of SIDES) getElement(`show-${side}`).setAttribute("aria-pressed", side === canvas.activeSide);
  renderVerdicts(feedback, shot, store.reviewerId);
  noteList.render(shot, store.reviewerId, getEditedField());
}

function renderStorageWarning() {
  const warning = getElement("storage-warning");
  const text = store.error
    ? `This browser\u2019s storage is ${store.error}, so feedback is not being saved. Export notes before you close the page.` : "";
  if (warning.textContent !== text) warning.textContent = text;
}

function render() {
  canvas.updateActiveSide();
  renderStorageWarning();
  renderGallery(feedback, shots, canvas.shots.a);
  renderPanel();
  canvas.render(noteList.focusedNoteId);
  if (getElement("reviewer-name").value !== store.reviewerName) getElement("reviewer-name").value = store.reviewerName;
  getElement("add-note").setAttribute("aria-pressed", isPinning);
  getElement("pin-hint").hidden = !isPinning;
  canvas.element.classList.toggle("pinning", isPinning);
}

/** Calls `changeView`, then renders only the canvas unless the active side has changed. */
function updateView(changeView) {
  const previousSide = canvas.activeSide;
  changeView();
  canvas.updateActiveSide(MIN_ACTIVE_FRACTION);
  if (canvas.activeSide !== previousSide) renderPanel();
  canvas.render(noteList.focusedNoteId);
}

function selectShot(index) {
  canvas.setShotA(shots[clamp(index, 0, shots.length - 1)]);
  getElement("gallery").children[canvas.shots.a.index].scrollIntoView({ block: "nearest", inline: "nearest" });
  noteList.deletedIds.clear();
  renderSettingsTable(canvas.shots.a, canvas.shots.b);
  render();
}

/** Shows the `shot` that an undo or a redo has changed, if any. */
function revealShot(shot) {
  const side = [canvas.activeSide, ...SIDES].find((candidate) => canvas.shots[candidate] === shot);
  if (side) canvas.showSide(side);
  else if (shot) selectShot(shot.index);
  render();
}

/** Adds a note to the shot on `side` at the canvas `position`. */
function addNote(side = canvas.activeSide, position = canvas.getVisibleCenter(side)) {
  const shot = canvas.shots[side];
  const id = generateId();
  const created = Math.max(Date.now(), (feedback.getNotes(shot).at(-1)?.created ?? 0) + 1);
  const { x, y } = viewport.toImageCoordinates(shot, position);
  feedback.writeRecord({ type: "note", id, shot: shot.name, render: shot.id, author: store.reviewerId, created, x, y, text: "" });
  canvas.showSide(side);
  isPinning = false;
  focusCanvas();
  render();
  noteList.focusNote(id);
}

function toggleVerdict(verdict) {
  const shot = canvas.activeShot;
  const author = store.reviewerId;
  const before = { type: "verdict", shot: shot.name, render: shot.id, author, verdict: feedback.getVerdict(shot, author) };
  editHistory.applyEdit(shot, before, { ...before, verdict: before.verdict === verdict ? null : verdict });
  render();
}

function togglePinning(event) {
  // A button that the keyboard activates has `detail` 0, and the event has no pointer position.
  if (event.detail === 0) {
    addNote();
    return;
  }
  isPinning = !isPinning;
  if (isPinning) canvas.element.scrollIntoView({ block: "nearest" });
  render();
}

function exportNotes() {
  store.loadRecords();
  const text = JSON.stringify(serializeNotesFile(feedback, shots, store.reviewerId), null, 2);
  downloadFile(URL.createObjectURL(new Blob([text], { type: "application/json" })), `${page.title}.notes.json`);
  store.hasUnexportedChanges = false;
}

/** `action`, if given, has the `label` and `onclick` of a button. */
function showMessage(summary, warnings = [], action = null) {
  const warningLines = warnings.map((text) => createElement("p", { className: "warning" }, text));
  getElement("message").replaceChildren(createElement("p", {}, summary), ...warningLines);
  Object.assign(getElement("message-action"), { hidden: !action, textContent: action?.label, onclick: action?.onclick });
  getElement("message-bar").hidden = false;
}

/** Returns the action with which a reviewer resumes their own exported feedback in another browser. */
function createResumeAction(reviewerId) {
  const previousId = store.reviewerId;
  const label = feedback.getAuthorLabels(previousId).get(reviewerId);
  if (!label || feedback.getAuthorIds().has(previousId)) return null;
  const undo = withRender(() => {
    store.setReviewerId(previousId);
    getElement("message-bar").hidden = true;
  });
  const resume = withRender(() => {
    store.setReviewerId(reviewerId);
    showMessage(`You are continuing as ${label}.`, [], { label: "Undo", onclick: ignoreRepeatedClicks(undo) });
  });
  return { label: `I am ${label}`, onclick: ignoreRepeatedClicks(resume) };
}

async function importFiles(files) {
  if (files.length === 0) return;
  const { summary, warnings, exporterIds } = await importNotesFiles(files, feedback, shots);
  showMessage(summary, warnings, exporterIds.length === 1 ? createResumeAction(exporterIds[0]) : null);
  render();
}

const fitView = () => updateView(() => viewport.fit());
const showActualSize = () => updateView(() => viewport.showActualSize());
const zoomView = (factor, anchor) => updateView(() => viewport.zoom(canvas.activeShot, factor, anchor));
const panView = (deltaX, deltaY) => updateView(() => viewport.pan(canvas.activeShot, deltaX, deltaY));
const setWipe = (percent) => updateView(() => canvas.setWipe(percent));
const flipShots = () => updateView(() => canvas.flip());

function bindButtons() {
  const handlers = {
    fit: fitView,
    "actual-size": showActualSize,
    flip: flipShots,
    "show-a": withRender(() => canvas.showSide("a")),
    "show-b": withRender(() => canvas.showSide("b")),
    approved: ignoreRepeatedClicks(() => toggleVerdict("approved")),
    "needs-work": ignoreRepeatedClicks(() => toggleVerdict("needs-work")),
    "add-note": ignoreRepeatedClicks(togglePinning),
    download: ignoreRepeatedClicks(() => downloadFile(getOriginalUrl(canvas.activeShot), canvas.activeShot.name.replaceAll("/", "-"))),
    export: ignoreRepeatedClicks(exportNotes),
    import: () => getElement("import-file").click(),
    "dismiss-message": () => (getElement("message-bar").hidden = true),
  };
  for (const [id, handler] of Object.entries(handlers)) getElement(id).onclick = handler;
}

function bindInputs() {
  getElement("reviewer-name").oninput = withRender(({ target }) => store.setReviewerName(target.value));
  getElement("wipe").oninput = ({ target }) => setWipe(Number(target.value));
  getElement("other").onchange = withRender(({ target }) => {
    canvas.setShotB(shots[target.selectedIndex - 1] ?? null);
    renderSettingsTable(canvas.shots.a, canvas.shots.b);
  });
  getElement("import-file").onchange = ({ target }) => {
    importFiles([...target.files]);
    target.value = "";
  };
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") importFiles([...event.dataTransfer.files]);
    });
  }
  noteList.element.addEventListener("focusin", () => canvas.render(noteList.focusedNoteId));
  noteList.element.addEventListener("focusout", () => requestAnimationFrame(() => canvas.render(noteList.focusedNoteId)));
  window.addEventListener("beforeunload", (event) => {
    if (store.error && store.hasUnexportedChanges) event.preventDefault();
  });
}

function bindCanvas() {
  bindGestures(canvas.element, {
    onPan: panView,
    onZoom: zoomView,
    onClick: (position, event) => {
      if (isPinning || event.detail === 2) addNote(canvas.getSideAt(position), position);
      else if (event.pointerType === "touch") focusCanvas(); // Closes the on-screen keyboard.
    },
  });
  const divider = getElement("divider");
  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = (event) => {
    if (divider.hasPointerCapture(event.pointerId)) setWipe((100 * getPointerPosition(canvas.element, event).x) / viewport.width);
  };
  const resizeViewport = () => viewport.resize(canvas.element.clientWidth, canvas.element.clientHeight);
  resizeViewport();
  new ResizeObserver(() => updateView(resizeViewport)).observe(canvas.element);
}

function bindKeys() {
  bindShortcuts({
    commands: {
      0: fitView,
      1: showActualSize,
      f: flipShots,
      n: () => addNote(),
      a: () => toggleVerdict("approved"),
      x: () => toggleVerdict("needs-work"),
    },
    repeatableCommands: {
      j: () => selectShot(canvas.shots.a.index + 1),
      k: () => selectShot(canvas.shots.a.index - 1),
      "+": () => zoomView(2),
      "=": () => zoomView(2),
      "-": () => zoomView(0.5),
      arrowleft: () => panView(40, 0),
      arrowright: () => panView(-40, 0),
      arrowup: () => panView(0, 40),
      arrowdown: () => panView(0, -40),
      "[": () => setWipe(canvas.wipe - 5),
      "]": () => setWipe(canvas.wipe + 5),
    },
    onEscape: withRender(() => {
      isPinning = false;
      focusCanvas();
    }),
    onUndo: () => revealShot(editHistory.undo()),
    onRedo: () => revealShot(editHistory.redo()),
  });
}

document.title = getElement("title").textContent = page.title;
getElement("other").append(...["Compare with\u2026", ...shots.map(({ name }) => name)].map((text) => createElement("option", {}, text)));
getElement("gallery").append(...shots.map((shot) => createGalleryItem(shot, () => selectShot(shot.index))));
bindButtons();
bindInputs();
bindCanvas();
bindKeys();
selectShot(0);
