// The selected entity. Its forms are made once for each selection, and then only brought up to date.
import { element } from '../shared/dom.js';
import { saveObject } from './files.js';
import { menuButton } from './menu.js';
import { componentPresets } from './presets.js';
import { basicsSection, componentSection, linkSection, type Section } from './sections.js';
import { EntitySubject } from './subject.js';
import { button, patch } from './widgets.js';
import type { Workspace } from './workspace.js';

const KEYS = [
  ['W E R', 'Move, rotate, scale'],
  ['F', 'Frame the selection'],
  ['Ctrl D', 'Duplicate'],
  ['Delete', 'Delete'],
  ['Ctrl Z', 'Undo; with Shift, redo'],
  ['P', 'Play and stop'],
];

function welcome(): HTMLElement {
  const keys = KEYS.flatMap(([key, use]) => [
    element('dt', {}, element('kbd', {}, key)),
    element('dd', {}, use),
  ]);
  return element(
    'div',
    { className: 'welcome' },
    element(
      'p',
      {},
      'Pick something in the view or the list to edit it, or drop a .joylevel or a .joyobject on this page.',
    ),
    element('dl', {}, ...keys),
  );
}

/** Fills `body`, and gives the function that brings it up to date. */
function inspect(body: HTMLElement, workspace: Workspace, id: string): () => void {
  const subject = new EntitySubject(workspace, id, show);
  const fixed = [linkSection(workspace, id), basicsSection(subject)];
  const components = new Map<string, Section>();
  const add = menuButton('Add component', 'add', () => componentPresets(workspace, id));
  const save = button('Save as object', () => saveObject(workspace, id), 'link');
  const footer = element('div', { className: 'section actions' }, add, save);
  body.replaceChildren(...fixed.map((section) => section.element), footer);

  function show(): void {
    const entity = subject.read();
    if (!entity) {
      return;
    }
    for (const [type, section] of components) {
      if (!Object.hasOwn(entity.components, type)) {
        section.element.remove();
        components.delete(type);
      }
    }
    for (const type of Object.keys(entity.components).filter((each) => !components.has(each))) {
      const section = componentSection(workspace, subject, type);
      components.set(type, section);
      footer.before(section.element);
    }
    for (const section of [...fixed, ...components.values()]) {
      section.show(entity);
    }
    patch(add, { disabled: entity.template !== undefined });
    patch(save, { hidden: subject.isLinked });
  }
  show();
  return show;
}

export function addInspector(parent: HTMLElement, workspace: Workspace): void {
  const id = element('output');
  const body = element('fieldset');
  parent.append(
    element('header', {}, element('h2', {}, 'Inspector'), id),
    element('div', { className: 'scroll' }, body),
  );
  let show: (() => void) | undefined;

  const rebuild = () => {
    const { selectedId } = workspace;
    id.textContent = selectedId;
    body.replaceChildren(welcome());
    show = selectedId === null ? undefined : inspect(body, workspace, selectedId);
  };
  workspace.on('open', rebuild);
  workspace.on('select', rebuild);
  workspace.on('change', (ids) => ids.includes(workspace.selectedId ?? '') && show?.());
  workspace.on('status', () => patch(body, { disabled: workspace.playing }));
  rebuild();
}
