import { element } from '../shared/dom.js';
import { deleteSelection, duplicateSelection } from './edits.js';
import { chooseFiles, openProject, saveLevel } from './files.js';
import type { Gizmo, Tool } from './gizmo.js';
import { type MenuItem, menuButton } from './menu.js';
import type { Player } from './player.js';
import { entityPresets } from './presets.js';
import { emptyProject, starterProject } from './starter.js';
import type { Viewport } from './viewport.js';
import { button, iconButton, patch } from './widgets.js';
import type { Workspace } from './workspace.js';

export interface Editor {
  workspace: Workspace;
  viewport: Viewport;
  gizmo: Gizmo;
  player: Player;
}

function fileItems(workspace: Workspace): MenuItem[] {
  const { sim } = workspace;
  return [
    { group: 'Open', label: 'Level or objects…', run: () => chooseFiles(workspace) },
    { group: 'New', label: 'Empty level', run: () => openProject(workspace, emptyProject(sim)) },
    { group: 'New', label: 'Sample level', run: () => openProject(workspace, starterProject(sim)) },
  ];
}

/** The buttons over the viewport. Gives the function that brings them up to date. */
function addTools({ workspace, viewport, gizmo }: Editor): () => void {
  const tools: Record<Tool, HTMLElement> = {
    translate: iconButton('move', 'Move', () => (gizmo.tool = 'translate'), 'W'),
    rotate: iconButton('rotate', 'Rotate', () => (gizmo.tool = 'rotate'), 'E'),
    scale: iconButton('scale', 'Scale', () => (gizmo.tool = 'scale'), 'R'),
  };
  const snap = iconButton('snap', 'Snap', () => (gizmo.snapping = !gizmo.snapping));
  const frame = iconButton('frame', 'Frame the selection', () => viewport.frameSelection(), 'F');
  const bar = element(
    'div',
    { className: 'tools', role: 'toolbar', ariaLabel: 'Tools' },
    ...Object.values(tools),
    snap,
    frame,
  );
  viewport.element.append(bar);
  return () => {
    for (const [tool, each] of Object.entries(tools)) {
      patch(each, { ariaPressed: `${gizmo.tool === tool}` });
    }
    patch(snap, { ariaPressed: `${gizmo.snapping}` });
    patch(bar, { hidden: workspace.playing });
  };
}

export function addToolbar(parent: HTMLElement, editor: Editor): void {
  const { workspace, viewport, gizmo, player } = editor;
  const file = menuButton('File', 'open', () => fileItems(workspace));
  const save = button('Save', () => saveLevel(workspace), 'save');
  const undo = iconButton('undo', 'Undo', () => workspace.document.undo(), 'Ctrl+Z');
  const redo = iconButton('redo', 'Redo', () => workspace.document.redo(), 'Ctrl+Shift+Z');
  const add = menuButton('Add', 'add', () => entityPresets(workspace, () => viewport.middle));
  const copy = iconButton('duplicate', 'Duplicate', () => duplicateSelection(workspace), 'Ctrl+D');
  const remove = iconButton('delete', 'Delete', () => deleteSelection(workspace), 'Delete');
  const title = element('output', { ariaLabel: 'File name' });
  const play = button('Play', () => player.toggle(), 'play');
  const stop = button('Stop', () => player.toggle(), 'stop');
  play.className = stop.className = 'primary';
  parent.append(
    file,
    save,
    element('hr'),
    undo,
    redo,
    element('hr'),
    add,
    copy,
    remove,
    title,
    play,
    stop,
  );
  const showTools = addTools(editor);

  const show = () => {
    const { document, playing, selectedId, fileName, unsaved } = workspace;
    patch(undo, { disabled: playing || !document.canUndo });
    patch(redo, { disabled: playing || !document.canRedo });
    patch(add, { disabled: playing });
    patch(copy, { disabled: playing || selectedId === null });
    patch(remove, { disabled: playing || selectedId === null });
    patch(title, { textContent: fileName, className: unsaved ? 'unsaved' : '' });
    patch(play, { hidden: playing });
    patch(stop, { hidden: !playing });
    showTools();
  };
  workspace.onAny(show);
  gizmo.onChange = show;
  show();
}

/** A narrow page shows one panel at a time. */
export function addTabs(parent: HTMLElement, layout: HTMLElement): void {
  const tabs = Object.entries({ outliner: 'Entities', inspector: 'Inspector' }).map(
    ([panel, label]) => {
      const tab = button(label, () => {
        layout.dataset.panel = panel;
        for (const each of tabs) {
          each.ariaPressed = `${each === tab}`;
        }
      });
      tab.ariaPressed = `${layout.dataset.panel === panel}`;
      return tab;
    },
  );
  parent.append(...tabs);
}
