// Undo and redo of deletions, verdicts and resolutions. Text fields have the browser's own undo.

class EditHistory {
  #undoStack = [];
  #redoStack = [];

  constructor(feedback) {
    this.feedback = feedback;
  }

  /** Writes the record `after`, an edit of `shot`. Undo writes `before` as a newer version, which survives a merge. */
  applyEdit(shot, before, after) {
    this.feedback.writeRecord(after);
    this.#undoStack.push({ shot, before, after });
    this.#redoStack = [];
  }

  /** Undoes the latest edit that satisfies `predicate`. Returns the edited shot, or undefined if no edit matches. */
  undo(predicate = () => true) {
    return this.#revertEdit(this.#undoStack, this.#redoStack, predicate);
  }

  redo() {
    return this.#revertEdit(this.#redoStack, this.#undoStack, () => true);
  }

  #revertEdit(sourceStack, targetStack, predicate) {
    const index = sourceStack.findLastIndex(predicate);
    if (index < 0) return undefined;
    const [{ shot, before }] = sourceStack.splice(index, 1);
    targetStack.push({ shot, before: this.feedback.findRecord(before), after: before });
    this.feedback.writeRecord(before);
    return shot;
  }
}
