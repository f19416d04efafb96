import { loadJoysim } from 'joysim';
import { find } from '../shared/dom.js';
import { addHeader } from '../shared/header.js';
import { withLoadingScreen } from '../shared/loading.js';
import { keepWork } from './autosave.js';
import { acceptDrops } from './files.js';
import { Gizmo } from './gizmo.js';
import { addInspector } from './inspector.js';
import { addOutliner } from './outliner.js';
import { Player } from './player.js';
import { addShortcuts } from './shortcuts.js';
import { starterProject } from './starter.js';
import { addTabs, addToolbar } from './toolbar.js';
import { Viewport } from './viewport.js';
import { Workspace } from './workspace.js';

addHeader('Editor');

withLoadingScreen(async (progress) => {
  progress('Loading the simulation', 0.2);
  const sim = await loadJoysim();

  progress('Opening your level', 0.7);
  const workspace = new Workspace(sim, starterProject(sim));
  await keepWork(workspace);

  const viewport = new Viewport(find('#viewport'), workspace);
  const gizmo = new Gizmo(viewport, workspace);
  const player = new Player(viewport, workspace);
  const editor = { workspace, viewport, gizmo, player };
  addOutliner(find('#outliner'), workspace, () => viewport.frameSelection());
  addInspector(find('#inspector'), workspace);
  addToolbar(find('#toolbar'), editor);
  addTabs(find('#tabs'), find('.editor'));
  addShortcuts(editor);
  acceptDrops(workspace);

  // For the browser's console.
  Object.assign(window, { editor });
});
