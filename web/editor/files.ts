// Opening, dropping and saving .joylevel and .joyobject files.
import { element, messageOf } from '../shared/dom.js';
import { freeName, setLink } from './edits.js';
import { fileNameOf } from './library.js';
import { attempt, showError } from './notices.js';
import { addInstance } from './presets.js';
import type { Project, Workspace } from './workspace.js';

const isObjectFile = ({ name }: File): boolean => name.endsWith('.joyobject');

/** Asks first, if there is work to lose. */
export function openProject(workspace: Workspace, project: Project): void {
  workspace.open(
    project,
    () => !workspace.unsaved || confirm(`Discard your changes to ${workspace.fileName}?`),
  );
}

function openFile(workspace: Workspace, file: File, bytes: Uint8Array, alone: boolean): void {
  const fileName = file.name;
  if (!isObjectFile(file)) {
    openProject(workspace, { fileName, level: bytes, objects: {}, unsaved: false });
    return;
  }
  workspace.sim.parseObject(bytes); // which, unlike the decoder, refuses bad UTF-8
  workspace.playing = false;
  const instances = workspace.putObject(fileName, new TextDecoder().decode(bytes));
  if (alone && instances.length === 0) {
    addInstance(workspace, fileName, [0, 0, 0]);
  }
}

/** A level replaces the open one. An object that comes without a level, and that nothing links to, is placed. */
async function openFiles(workspace: Workspace, files: File[]): Promise<void> {
  const alone = files.every(isObjectFile);
  const faults: string[] = [];
  for (const file of files) {
    try {
      openFile(workspace, file, new Uint8Array(await file.arrayBuffer()), alone);
    } catch (error) {
      faults.push(`${file.name}: ${messageOf(error)}`);
    }
  }
  if (faults.length > 0) {
    showError(faults.join('\n'));
  }
}

export function chooseFiles(workspace: Workspace): void {
  // No `accept`: phones grey out the files of any extension that they do not know.
  const input = element('input', { type: 'file', multiple: true });
  input.onchange = () => openFiles(workspace, [...(input.files ?? [])]);
  input.click();
}

export function acceptDrops(workspace: Workspace): void {
  const { classList } = document.body;
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) {
      event.preventDefault();
      classList.add('dropping');
    }
  });
  addEventListener('dragleave', () => classList.remove('dropping'));
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    classList.remove('dropping');
    if (files.length > 0) {
      event.preventDefault();
      attempt(() => openFiles(workspace, files));
    }
  });
}

function download(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  element('a', { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveLevel(workspace: Workspace): void {
  download(workspace.fileName, workspace.document.text());
  workspace.markSaved();
}

/** Saves the entity as an object, and links it to that. If it was linked, all instances follow. */
export function saveObject(workspace: Workspace, id: string): void {
  const { document, library, sim } = workspace;
  const entity = workspace.resolved(id);
  if (!entity) {
    return;
  }
  const path =
    document.entity(id)?.template ??
    `assets/${freeName(entity.name, (name) => library.find(`${name}.joyobject`))}.joyobject`;
  const { name, type, tags, components, transform } = entity;
  const old = library.find(path) ?? {
    version: 1,
    name: name.trim() || id,
    entity: {
      id: 'object',
      name,
      transform: { ...transform, position: [0, transform.position[1], 0] },
    },
  };
  const text = sim.serializeObject({ ...old, entity: { ...old.entity, type, tags, components } });
  workspace.putObject(fileNameOf(path), text);
  setLink(workspace, id, path);
  download(fileNameOf(path), text);
}
