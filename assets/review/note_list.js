// The notes of the active shot. Only a note's author can edit or delete the note; any reviewer can resolve it.

class NoteList {
  element = getElement("notes");
  /** IDs of the notes deleted in this tab. Undo rows keep the next delete button from moving under the pointer. */
  deletedIds = new Set();

  /** `actions` has onEdit, onDelete, onRestore, onToggleResolved and onLocate, each of which receives a note record. */
  constructor(feedback, actions) {
    Object.assign(this, { feedback, actions });
  }

  /** The ID of the note whose row has the focus, or undefined. */
  get focusedNoteId() {
    return document.activeElement?.closest("#notes > li")?.dataset.key;
  }

  focusNote(id) {
    const row = [...this.element.children].find((child) => child.dataset.key === id);
    row.querySelector(row.classList.contains("own") ? "textarea" : ".number").focus();
    row.scrollIntoView({ block: "nearest" });
  }

  /** `editedField` is the text field that is being typed in, or null. */
  render(shot, ownId, editedField) {
    let noteCount = 0;
    const items = this.feedback.getNotesAndTombstones(shot)
      .filter((note) => !note.deleted || this.deletedIds.has(note.id))
      .map((note) => ({ key: note.id, note, number: note.deleted ? null : (noteCount += 1) }));
    // If the wipe changes the active shot during typing, keep `editedField`, or the next keys would run shortcuts.
    const editedNote = this.#findNote(editedField?.closest("#notes > li")?.dataset.key);
    if (editedNote && !editedNote.deleted && editedNote.shot !== shot.name) {
      items.unshift({ key: editedNote.id, note: editedNote, number: null });
    }

    const labels = this.feedback.getAuthorLabels(ownId);
    reconcileChildren(this.element, items, ({ key }) => this.#createRow(key), (row, { note, number }) =>
      this.#updateRow(row, note, { number, shot, labels, isOwn: note.author === ownId }));
  }

  #findNote(id) {
    return this.feedback.findRecord({ type: "note", id });
  }

  #createRow(id) {
    const row = getElement("note-template").content.firstElementChild.cloneNode(true);
    const { onEdit, onDelete, onRestore, onToggleResolved, onLocate } = this.actions;
    const handlers = { ".number": onLocate, ".resolve": onToggleResolved, ".delete": onDelete, ".restore": onRestore };
    for (const [selector, handler] of Object.entries(handlers)) {
      row.querySelector(selector).onclick = ignoreRepeatedClicks(() => handler(this.#findNote(id)));
    }
    row.querySelector("textarea").oninput = ({ target }) => onEdit({ ...this.#findNote(id), text: target.value });
    return row;
  }

  #updateRow(row, note, { number, shot, labels, isOwn }) {
    const findChild = (selector) => row.querySelector(selector);
    findChild(".content").hidden = Boolean(note.deleted);
    findChild(".deleted").hidden = !note.deleted;
    if (note.deleted) return;

    const resolution = this.feedback.findRecord({ type: "resolution", id: note.id });
    const isResolved = resolution?.resolved ?? false;
    const isOnOtherShot = note.shot !== shot.name;
    const isEarlier = !isOnOtherShot && note.render !== shot.id;
    for (const [name, isSet] of Object.entries({ own: isOwn, earlier: isEarlier, resolved: isResolved })) {
      row.classList.toggle(name, isSet);
    }
    Object.assign(findChild(".number"), { textContent: number, hidden: isOnOtherShot, ariaLabel: `Show the pin of note ${number}` });
    findChild(".author").textContent = labels.get(note.author);
    findChild(".state").textContent = [
      isOnOtherShot && `On ${note.shot}`,
      isEarlier && "On an earlier render",
      isResolved && `Resolved by ${labels.get(resolution.author).replace(/^You$/, "you")}`,
    ].filter(Boolean).join(" \u00b7 ");
    findChild(".resolve").textContent = isResolved ? "Reopen" : "Resolve";
    Object.assign(findChild(".delete"), { hidden: !isOwn, ariaLabel: `Delete note ${number ?? ""}` });

    const field = findChild("textarea");
    Object.assign(field, { readOnly: !isOwn, ariaLabel: `Note ${number ?? ""}`, placeholder: isOwn ? "What about this spot?" : "No text" });
    if (field.value !== note.text) field.value = note.text;
    field.parentElement.dataset.text = note.text;
  }
}
