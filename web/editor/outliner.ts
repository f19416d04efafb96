// The list of entities. Only the rows in sight exist, so a level of any size costs the same.
import type { EntityDefinition } from 'joysim';
import { element } from '../shared/dom.js';
import { type IconName, icon, patch } from './widgets.js';
import type { Workspace } from './workspace.js';

const ROW_HEIGHT = 28;
const SPARE_ROWS = 4;

function iconOf({ template, components }: EntityDefinition): IconName {
  const { vehicle, light, render, physics, collider, character, destructible } = components;
  if (template || vehicle) {
    return template ? 'link' : 'vehicle';
  }
  if (light) {
    return 'light';
  }
  return render || physics || collider || character || destructible ? 'body' : 'point';
}

class Row {
  readonly element = element('div', { role: 'option' });
  readonly #name = element('span');
  #icon: IconName | undefined;

  constructor(id: string, workspace: Workspace) {
    this.element.dataset.id = id;
    this.element.style.height = `${ROW_HEIGHT}px`;
    this.element.onclick = () => workspace.select(id);
  }

  show(entity: EntityDefinition, index: number, selected: boolean, faulty: boolean): void {
    if (this.#icon !== iconOf(entity)) {
      this.#icon = iconOf(entity);
      this.element.replaceChildren(icon(this.#icon), this.#name);
    }
    if (this.element.ariaPosInSet !== `${index + 1}`) {
      this.element.ariaPosInSet = `${index + 1}`;
      this.element.style.top = `${index * ROW_HEIGHT}px`;
    }
    patch(this.#name, { textContent: entity.name || entity.id });
    patch(this.element, { ariaSelected: `${selected}`, className: faulty ? 'faulty' : '' });
  }
}

export function addOutliner(parent: HTMLElement, workspace: Workspace, frame: () => void): void {
  const search = element('input', {
    type: 'search',
    placeholder: 'Find',
    ariaLabel: 'Find entities',
  });
  const count = element('output');
  const content = element('div', { ondblclick: frame });
  const list = element(
    'div',
    { className: 'rows', role: 'listbox', ariaLabel: 'Entities', tabIndex: 0 },
    content,
  );
  parent.append(element('header', {}, element('h2', {}, 'Entities'), count, search), list);
  const rows = new Map<string, Row>();
  let ids: readonly string[] = [];

  const draw = () => {
    const { document, catalog, library, selectedId } = workspace;
    const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const inSight = ids.slice(
      first,
      first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS,
    );
    for (const [id, row] of rows) {
      if (!inSight.includes(id)) {
        row.element.remove();
        rows.delete(id);
      }
    }
    for (const [offset, id] of inSight.entries()) {
      const entity = document.entity(id);
      const row = rows.get(id) ?? new Row(id, workspace);
      if (entity) {
        const faulty =
          library.faultOf(entity) !== '' ||
          catalog.validateEntity(library.resolve(entity)).length > 0;
        row.show(entity, first + offset, id === selectedId, faulty);
      }
      if (!rows.has(id)) {
        rows.set(id, row);
        content.append(row.element);
      }
    }
  };

  const refresh = () => {
    const { document } = workspace;
    const words = search.value.trim().toLowerCase();
    const matches = (id: string) =>
      `${id} ${document.entity(id)?.name}`.toLowerCase().includes(words);
    ids = words ? document.entityIds.filter(matches) : document.entityIds;
    content.style.height = `${ids.length * ROW_HEIGHT}px`;
    patch(count, { textContent: ids.length.toLocaleString('en') });
    draw();
  };

  const reveal = () => {
    const top = ids.indexOf(workspace.selectedId ?? '') * ROW_HEIGHT;
    if (top >= 0) {
      list.scrollTop = Math.min(
        top,
        Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight),
      );
    }
    draw();
  };

  list.onkeydown = (event) => {
    const step = Number(event.key === 'ArrowDown') - Number(event.key === 'ArrowUp');
    if (step !== 0) {
      event.preventDefault();
      workspace.select(ids[ids.indexOf(workspace.selectedId ?? '') + step] ?? workspace.selectedId);
    }
  };
  list.onscroll = draw;
  search.oninput = refresh;
  new ResizeObserver(reveal).observe(list);
  workspace.on('change', refresh);
  workspace.on('select', reveal);
  workspace.on('open', () => {
    search.value = '';
    list.scrollTop = 0;
    refresh();
  });
  refresh();
}
