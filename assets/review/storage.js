// Persists feedback in localStorage. Chromium has one storage area for all file:// pages, so keys include the page ID.
// Each record has its own key, so two tabs that edit different records cannot overwrite each other.

const STORAGE_PREFIX = "celview-review-v2";
const PROFILE_KEY = `${STORAGE_PREFIX}:profile`;

const getRecordPrefix = (pageId) => `${STORAGE_PREFIX}:record:${pageId}:`;
const getReviewerIdKey = (pageId) => `${STORAGE_PREFIX}:reviewer-id:${pageId}`;

/** Returns null if `key` is missing, its value is corrupt, or storage is unavailable. */
function readStoredJson(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function readStoredRecords(pageId) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(getRecordPrefix(pageId)));
    return keys.map((key) => parseRecord(readStoredJson(key))).filter(Boolean);
  } catch {
    return []; // Storage is unavailable. The first write sets `FeedbackStore.error`.
  }
}

class FeedbackStore {
  #pendingWrites = new Map();
  #isLoading = false;

  /** `page` has `id` and `shots`. `onExternalChange` is called after another tab changes the feedback. */
  constructor(page, onExternalChange) {
    this.page = page;
    /** "full" or "unavailable" while a write is pending, otherwise null. */
    this.error = null;
    /** Whether a record has changed since the last export. */
    this.hasUnexportedChanges = false;
    this.feedback = new Feedback((record) => this.#saveRecord(record));
    this.loadRecords();
    this.#loadReviewer();
    this.#migrateEarlierPages();
    this.#migrateVersion1Storage();
    window.addEventListener("storage", ({ key }) => {
      if (key === getReviewerIdKey(page.id)) this.#loadReviewer();
      else if (key?.startsWith(getRecordPrefix(page.id))) this.#loadRecord(parseRecord(readStoredJson(key)));
      else return;
      onExternalChange();
    });
  }

  get reviewerName() {
    return this.feedback.findRecord({ type: "reviewer", id: this.reviewerId })?.name ?? "";
  }

  setReviewerName(name) {
    const reviewer = { type: "reviewer", id: this.reviewerId, name };
    this.feedback.writeRecord(reviewer);
    if (this.reviewerId === this.profileId) this.#writeJson(PROFILE_KEY, this.feedback.findRecord(reviewer));
  }

  /** Makes `id` the author of later edits on this page. Other pages keep the ID of the browser's profile. */
  setReviewerId(id) {
    this.reviewerId = id;
    this.#writeJson(getReviewerIdKey(this.page.id), id);
  }

  loadRecords() {
    for (const record of readStoredRecords(this.page.id)) this.#loadRecord(record);
  }

  #loadRecord(record) {
    if (!record) return;
    this.#isLoading = true;
    if (this.feedback.mergeRecord(record)) this.#pendingWrites.delete(getRecordPrefix(this.page.id) + getRecordKey(record));
    this.#isLoading = false;
    // Two tabs wrote this record at once and the older version is in storage.
    const newestRecord = this.feedback.findRecord(record);
    if (compareVersions(newestRecord, record) > 0) this.#saveRecord(newestRecord);
  }

  #saveRecord(record) {
    if (this.#isLoading) return;
    if (record.type !== "reviewer") this.hasUnexportedChanges = true;
    this.#writeJson(getRecordPrefix(this.page.id) + getRecordKey(record), record);
  }

  /** Also retries the writes that failed earlier. */
  #writeJson(key, value) {
    this.#pendingWrites.set(key, JSON.stringify(value));
    try {
      for (const [pendingKey, text] of this.#pendingWrites) {
        localStorage.setItem(pendingKey, text);
        this.#pendingWrites.delete(pendingKey);
      }
      this.error = null;
    } catch (error) {
      this.error = error.name === "QuotaExceededError" ? "full" : "unavailable";
    }
  }

  #loadReviewer() {
    const profile = parseRecord({ ...readStoredJson(PROFILE_KEY), type: "reviewer" })
      ?? { type: "reviewer", id: generateId(), name: "", modified: 0 };
    this.#writeJson(PROFILE_KEY, profile);
    this.feedback.mergeRecord(profile);
    this.profileId = profile.id;
    const storedId = readStoredJson(getReviewerIdKey(this.page.id));
    this.reviewerId = isString(storedId) ? storedId : profile.id;
  }

  /** For a page that was regenerated at the same URL, copies the feedback on `page.shots` from the replaced pages. */
  #migrateEarlierPages() {
    const key = `${STORAGE_PREFIX}:pages:${location.pathname}`;
    const pages = toArray(readStoredJson(key)).filter((page) => isString(page?.id) && Array.isArray(page.shots));
    if (pages.at(-1)?.id === this.page.id) return;
    const earlierPages = pages.filter(({ id }) => id !== this.page.id);
    const pagesWithFeedback = earlierPages.filter(({ id, shots }) => {
      const earlierFeedback = new Feedback();
      for (const record of readStoredRecords(id)) earlierFeedback.mergeRecord(record);
      const file = serializeNotesFile(earlierFeedback, shots, this.reviewerId);
      for (const record of parseNotesFile(file, "", this.page.shots).records) this.feedback.mergeRecord(record);
      return earlierFeedback.getAuthorIds().size > 0;
    });
    const earlierReviewerId = readStoredJson(getReviewerIdKey(earlierPages.at(-1)?.id));
    if (isString(earlierReviewerId)) this.setReviewerId(earlierReviewerId);
    const shots = this.page.shots.map(({ id, name, directory_hash }) => ({ id, name, directory_hash }));
    this.#writeJson(key, [...pagesWithFeedback, { id: this.page.id, shots }]);
  }

  /**
   * Version 1 pages stored feedback by shot ID alone. The entry is copied, not moved, because several pages may
   * contain the PNG. `modified` is 1: newer than a note from a version 1 file (0) and older than every edit.
   */
  #migrateVersion1Storage() {
    for (const shot of this.page.shots) {
      const entry = { ...readStoredJson(`celview-review-${shot.id}`), id: shot.id };
      for (const record of parseVersion1Entry(entry, shot.name, this.profileId, 1)) {
        if (record) this.feedback.mergeRecord(record);
      }
    }
  }
}
