import { deleteSelection, duplicateSelection } from './edits.js';
import { chooseFiles, saveLevel } from './files.js';
import { attempt } from './notices.js';
import type { Editor } from './toolbar.js';

type Shortcuts = Record<string, (() => unknown) | undefined>;

const INPUTS = 'input, textarea, select';

/** Such as 'Mod+Shift+z', where Mod is Control or Command. */
function chordOf({ ctrlKey, metaKey, shiftKey, altKey, key = '' }: KeyboardEvent): string {
  const parts = [
    (ctrlKey || metaKey) && 'Mod',
    altKey && 'Alt',
    shiftKey && 'Shift',
    key.toLowerCase(),
  ];
  return parts.filter(Boolean).join('+');
}

export function addShortcuts({ workspace, viewport, gizmo, player }: Editor): void {
  const files: Shortcuts = {
    'Mod+o': () => chooseFiles(workspace),
    'Mod+s': () => {
      (document.activeElement as HTMLElement | null)?.blur(); // which enters what is being typed
      saveLevel(workspace);
    },
  };
  const history: Shortcuts = {
    'Mod+z': () => workspace.document.undo(),
    'Mod+Shift+z': () => workspace.document.redo(),
    'Mod+y': () => workspace.document.redo(),
  };
  const editing: Shortcuts = {
    'Mod+d': () => duplicateSelection(workspace),
    delete: () => deleteSelection(workspace),
    backspace: () => deleteSelection(workspace),
    escape: () => workspace.select(null),
    w: () => (gizmo.tool = 'translate'),
    e: () => (gizmo.tool = 'rotate'),
    r: () => (gizmo.tool = 'scale'),
    f: () => viewport.frameSelection(),
    p: () => player.toggle(),
  };
  const playing: Shortcuts = { p: () => player.toggle(), escape: () => player.toggle() };
  const dragging: Shortcuts = { escape: () => gizmo.cancel() };

  // Until what is typed has been entered, undo is the input's own.
  let typing = false;
  for (const type of ['input', 'change', 'focusout']) {
    addEventListener(type, () => (typing = type === 'input'), { capture: true });
  }

  const available = (target: EventTarget | null): Shortcuts => {
    if (gizmo.dragging || document.querySelector(':popover-open')) {
      return gizmo.dragging ? dragging : {};
    }
    const inInput = target instanceof Element && target.matches(INPUTS);
    if (workspace.playing) {
      return { ...files, ...(inInput ? {} : playing) };
    }
    return { ...files, ...(typing ? {} : history), ...(inInput ? {} : editing) };
  };
  addEventListener('keydown', (event) => {
    const action = available(event.target)[chordOf(event)];
    if (action) {
      event.preventDefault();
      attempt(action);
    }
  });
}
