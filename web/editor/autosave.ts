// Keeps the work in IndexedDB, which has room for levels that localStorage has not.
import { messageOf } from '../shared/dom.js';
import { showError } from './notices.js';
import type { Project, Workspace } from './workspace.js';

const STORE = 'projects';
const KEY = 'current';
/** The level is written whole, so not until the edits have paused for this long. */
const PAUSE_MILLISECONDS = 500;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const warn = (error: unknown) =>
  showError(`Your work will not survive a reload, so save it: ${messageOf(error)}`);

function watch(workspace: Workspace, database: IDBDatabase): void {
  let timer: number | undefined;
  const write = () => {
    if (timer !== undefined) {
      clearTimeout(timer);
      timer = undefined;
      const transaction = database.transaction(STORE, 'readwrite');
      transaction.onabort = () => warn(transaction.error);
      transaction.objectStore(STORE).put(workspace.project, KEY);
      transaction.commit();
    }
  };
  for (const event of ['open', 'change', 'status'] as const) {
    workspace.on(event, () => {
      clearTimeout(timer);
      timer = window.setTimeout(write, PAUSE_MILLISECONDS);
    });
  }
  addEventListener('beforeunload', write);
  document.addEventListener('visibilitychange', write);
}

/** Opens what was kept last, and keeps all that follows. */
export async function keepWork(workspace: Workspace): Promise<void> {
  let kept: Project | undefined;
  try {
    const opening = indexedDB.open('joysim-editor');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    kept = await resultOf(database.transaction(STORE).objectStore(STORE).get(KEY));
    watch(workspace, database);
  } catch (error) {
    warn(error);
  }
  try {
    if (kept) {
      workspace.open(kept);
    }
  } catch (error) {
    showError(`Your last level could not be opened: ${messageOf(error)}`);
  }
}
