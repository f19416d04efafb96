// The inspector's sections: what every entity has, its link, and each of its components.
import type { EntityDefinition, Vec3 } from 'joysim';
import { MathUtils } from 'three';
import { element } from '../shared/dom.js';
import { setLink } from './edits.js';
import { fieldRow, issueLine, recordForm, type Subject } from './fields.js';
import { saveObject } from './files.js';
import { type Control, INPUTS } from './inputs.js';
import type { Value } from './json.js';
import { button, icon, iconButton, patch } from './widgets.js';
import type { Workspace } from './workspace.js';

export interface Section {
  readonly element: HTMLElement;
  show(entity: EntityDefinition): void;
}

/** The subject, but that what is written goes through `convert`. */
function converting(subject: Subject, convert: (value: Value) => Value): Subject {
  return {
    get isLinked() {
      return subject.isLinked;
    },
    write: (path, value) => subject.write(path, () => convert(value())),
    isActive: (field, record) => subject.isActive(field, record),
    isOverridden: (path) => subject.isOverridden(path),
    issueAt: (path) => subject.issueAt(path),
  };
}

const degreesOf = (radians: number): number => Number(MathUtils.radToDeg(radians).toFixed(2));

export function basicsSection(subject: Subject): Section {
  let radians: Vec3 = [0, 0, 0];
  // An angle that is left alone keeps its exact value.
  const inDegrees = converting(subject, (value) =>
    (value as number[]).map((degrees, axis) =>
      degrees === degreesOf(radians[axis]) ? radians[axis] : MathUtils.degToRad(degrees),
    ),
  );
  const asList = converting(subject, (text) =>
    typeof text === 'string'
      ? text
          .split(',')
          .map((tag) => tag.trim())
          .filter(Boolean)
      : undefined,
  );
  const text = (name: string, of = subject) => fieldRow(of, { name, kind: 'text' }, [name]);
  const vector = (name: string, unit: string, fallback: number, of = subject) =>
    fieldRow(of, { name, unit, kind: 'vector3', default: [fallback, fallback, fallback] }, [
      'transform',
      name,
    ]);
  const rows: [Control, (entity: EntityDefinition) => Value][] = [
    [text('name'), ({ name }) => name],
    [text('type'), ({ type }) => type],
    [text('tags', asList), ({ tags }) => tags.join(', ')],
    [vector('position', 'm', 0), ({ transform }) => transform.position],
    [vector('rotation', '°', 0, inDegrees), ({ transform }) => transform.rotation.map(degreesOf)],
    [vector('scale', '', 1), ({ transform }) => transform.scale],
  ];
  return {
    element: element('div', { className: 'section' }, ...rows.map(([row]) => row.element)),
    show(entity) {
      radians = entity.transform.rotation;
      for (const [row, read] of rows) {
        row.show(read(entity));
      }
    },
  };
}

export function linkSection(workspace: Workspace, id: string): Section {
  const { document, library } = workspace;
  const path = element('code');
  const fault = element('p', { className: 'issue' });
  const revert = button('Reset overrides', () => document.set(id, ['overrides'], {}));
  const unlink = button('Unlink', () => setLink(workspace, id, undefined));
  const apply = button('Save object', () => saveObject(workspace, id));
  apply.title = 'Put the overrides into the object, for every instance, and save its file';
  const actions = element('div', { className: 'actions' }, revert, unlink, apply);
  const section = element(
    'div',
    { className: 'section link' },
    element('p', {}, icon('link'), path),
    fault,
    actions,
  );
  return {
    element: section,
    show() {
      const entity = document.entity(id);
      const message = entity ? library.faultOf(entity) : '';
      patch(section, { hidden: entity?.template === undefined });
      patch(path, { textContent: entity?.template ?? '' });
      patch(fault, { textContent: message });
      patch(revert, { disabled: Object.keys(entity?.overrides ?? {}).length === 0 });
      patch(unlink, { disabled: message !== '' });
      patch(apply, { disabled: message !== '' });
    },
  };
}

/** A component that the catalog does not know is edited as JSON. */
export function componentSection(workspace: Workspace, subject: Subject, type: string): Section {
  const schema = workspace.catalog.get(type);
  const label = schema?.label ?? type;
  const path = ['components', type];
  const form = schema
    ? recordForm(subject, schema.fields, path)
    : INPUTS.record({ name: type, kind: 'record' }, label, (value) => subject.write(path, value));
  const issue = issueLine(subject, path);
  const remove = iconButton('close', `Remove ${label}`, () => subject.write(path, () => undefined));
  const summary = element(
    'summary',
    { title: schema?.description ?? '' },
    element('span', {}, label),
    remove,
  );
  return {
    element: element(
      'details',
      { className: 'section', open: true },
      summary,
      issue.element,
      form.element,
    ),
    show({ components }) {
      issue.show(components[type]);
      form.show(components[type]);
    },
  };
}
