// The feedback model: a set of last-writer-wins records. Merging is commutative and idempotent, so the result does not
// depend on the order of imports or on which tab wrote first. Every record has `type` and a `modified` timestamp:
//
//   reviewer    id, name
//   verdict     shot, render, author, verdict (null when withdrawn)
//   note        id, shot, render, author, created, and either x, y, text or `deleted` (a tombstone)
//   resolution  id (of the note), author, resolved
//
// `shot` is a shot name on this page. `render` is the ID of the PNG that the author saw.

const VERDICT_LABELS = new Map([["approved", "Approved"], ["needs-work", "Needs work"]]);

const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
const compareStrings = (a, b) => (a > b) - (a < b);
const isString = (value) => typeof value === "string";
const isTimestamp = (value) => Number.isSafeInteger(value) && value >= 0;

function generateId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Returns the known fields of untrusted `raw` in canonical order, or null if `raw` is not a valid record. */
function parseRecord(raw) {
  const { type, modified, id, name, shot, render, author, verdict, created, x, y, text, deleted, resolved } = raw ?? {};
  if (!isTimestamp(modified)) return null;
  if (type === "reviewer") return [id, name].every(isString) ? { type, id, name, modified } : null;
  if (type === "resolution") {
    return [id, author].every(isString) ? { type, id, author, resolved: resolved === true, modified } : null;
  }
  if (![shot, render, author].every(isString)) return null;
  if (type === "verdict") {
    return verdict === null || VERDICT_LABELS.has(verdict) ? { type, shot, render, author, verdict, modified } : null;
  }
  if (type !== "note" || !isString(id) || !isTimestamp(created)) return null;
  const note = { type, id, shot, render, author, created, modified };
  if (deleted === true) return { ...note, deleted };
  if (!Number.isFinite(x) || !Number.isFinite(y) || !isString(text)) return null;
  return { ...note, x: clamp(x, 0, 1), y: clamp(y, 0, 1), text };
}

function getRecordKey({ type, id, shot, render, author }) {
  return JSON.stringify(type === "verdict" ? [type, shot, render, author] : [type, id]);
}

/** A total order on versions of one record. Equal timestamps are ordered by content, so all pages agree. */
function compareVersions(a, b) {
  return a.modified - b.modified || compareStrings(JSON.stringify(a), JSON.stringify(b));
}

class Feedback {
  #records = new Map();
  #recordsByShot = null;

  /** `onChange` receives each record that is added or replaced. */
  constructor(onChange = () => {}) {
    this.onChange = onChange;
  }

  /** Returns the current version of the record with the key fields of `query`. */
  findRecord(query) {
    return this.#records.get(getRecordKey(query));
  }

  getRecords(type) {
    return [...this.#records.values()].filter((record) => record.type === type);
  }

  getShotRecords(shot, type) {
    if (!this.#recordsByShot) {
      this.#recordsByShot = new Map();
      for (const record of this.#records.values()) {
        if (!this.#recordsByShot.has(record.shot)) this.#recordsByShot.set(record.shot, []);
        this.#recordsByShot.get(record.shot).push(record);
      }
    }
    return (this.#recordsByShot.get(shot.name) ?? []).filter((record) => record.type === type);
  }

  /** Stores `record` unless the same or a newer version is present. Returns whether `record` was stored. */
  mergeRecord(record) {
    const existing = this.findRecord(record);
    if (existing && compareVersions(record, existing) <= 0) return false;
    this.#records.set(getRecordKey(record), record);
    this.#recordsByShot = null;
    this.onChange(record);
    return true;
  }

  /** Stores a local edit. `modified` exceeds the replaced version's timestamp, even if the clock is behind. */
  writeRecord(fields) {
    const modified = Math.max(Date.now(), (this.findRecord(fields)?.modified ?? 0) + 1);
    this.mergeRecord(parseRecord({ ...fields, modified }));
  }

  /** Returns the notes of `shot`, oldest first, with tombstones. */
  getNotesAndTombstones(shot) {
    return this.getShotRecords(shot, "note").sort((a, b) => a.created - b.created || compareStrings(a.id, b.id));
  }

  getNotes(shot) {
    return this.getNotesAndTombstones(shot).filter((note) => !note.deleted);
  }

  isResolved(note) {
    return this.findRecord({ type: "resolution", id: note.id })?.resolved ?? false;
  }

  getVerdict(shot, author) {
    return this.findRecord({ type: "verdict", shot: shot.name, render: shot.id, author })?.verdict ?? null;
  }

  /** Returns the verdicts on this render of `shot`, and each author's latest verdict on another render. */
  getVerdicts(shot) {
    const verdicts = this.getShotRecords(shot, "verdict").filter((record) => record.verdict).sort(compareVersions);
    const earlier = verdicts.filter((record) => record.render !== shot.id);
    return {
      current: verdicts.filter((record) => record.render === shot.id),
      earlier: [...new Map(earlier.map((record) => [record.author, record])).values()],
    };
  }

  /** Returns the IDs of the reviewers who wrote a verdict, a note or a resolution. */
  getAuthorIds() {
    return new Set([...this.#records.values()].map((record) => record.author).filter(isString));
  }

  /** Maps each author ID to a label. Reviewers with no name, or with equal names, get a prefix of their ID. */
  getAuthorLabels(ownId) {
    const getName = (id) => this.findRecord({ type: "reviewer", id })?.name.trim() ?? "";
    const ids = [...this.getAuthorIds()];
    return new Map(ids.map((id) => {
      const name = getName(id);
      if (id === ownId) return [id, name ? `${name} (you)` : "You"];
      const isUnique = name && !ids.some((otherId) => otherId !== id && getName(otherId) === name);
      return [id, isUnique ? name : `${name || "Reviewer"} #${id.slice(0, 4)}`];
    }));
  }
}
