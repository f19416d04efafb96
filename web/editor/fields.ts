// Forms made from a schema's fields: labelled rows, records and lists, each with its issue.
import type { ComponentField } from 'joysim';
import { element } from '../shared/dom.js';
import { type Control, INPUTS } from './inputs.js';
import { type Path, type Value, valueAt } from './json.js';
import { button, iconButton, patch } from './widgets.js';

/** What a form asks of the entity that it shows. Paths start at the entity. */
export interface Subject {
  readonly isLinked: boolean;
  write(path: Path, value: () => Value): void;
  isActive(field: ComponentField, record: Value): boolean;
  isOverridden(path: Path): boolean;
  issueAt(path: Path): string;
}

function labelOf({ label, name }: ComponentField): string {
  const words = label ?? name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function issueLine(subject: Subject, path: Path): Control {
  const line = element('p', { className: 'issue' });
  return { element: line, show: () => patch(line, { textContent: subject.issueAt(path) }) };
}

export function recordForm(
  subject: Subject,
  fields: readonly ComponentField[],
  path: Path,
): Control {
  const rows = fields.map((field) => fieldRow(subject, field, [...path, field.name]));
  return {
    element: element('div', {}, ...rows.map((row) => row.element)),
    show(record) {
      for (const [index, field] of fields.entries()) {
        patch(rows[index].element, { hidden: !subject.isActive(field, record) });
        rows[index].show(valueAt(record, [field.name]));
      }
    },
  };
}

function listForm(subject: Subject, fields: readonly ComponentField[], path: Path): Control {
  let list: Value[] = [];
  const items: Control[] = [];
  const add = button(
    'Add item',
    () => subject.write(path, () => [...list, list.at(-1) ?? {}] as Value),
    'add',
  );
  const makeItem = (index: number): Control => {
    const form = recordForm(subject, fields, [...path, index]);
    const issue = issueLine(subject, [...path, index]);
    const remove = iconButton('close', `Remove item ${index + 1}`, () =>
      subject.write([...path, index], () => undefined),
    );
    const summary = element('summary', {}, element('span', {}, `Item ${index + 1}`), remove);
    return {
      element: element('details', {}, summary, issue.element, form.element),
      show(value) {
        issue.show(value);
        form.show(value);
      },
    };
  };
  return {
    element: element('div', {}, add),
    show(value) {
      list = Array.isArray(value) ? value : [];
      for (const item of items.splice(list.length)) {
        item.element.remove();
      }
      for (const [index, each] of list.entries()) {
        if (index === items.length) {
          items.push(makeItem(index));
          add.before(items[index].element);
        }
        items[index].show(each);
      }
    },
  };
}

function nestedForm(
  subject: Subject,
  { fields, items }: ComponentField,
  path: Path,
): Control | undefined {
  return fields ? recordForm(subject, fields, path) : items && listForm(subject, items, path);
}

export function fieldRow(subject: Subject, field: ComponentField, path: Path): Control {
  const label = labelOf(field);
  const nested = nestedForm(subject, field, path);
  const control = nested ?? INPUTS[field.kind](field, label, (value) => subject.write(path, value));
  const issue = issueLine(subject, path);
  const reset = iconButton('undo', `Reset ${label}`, () => subject.write(path, () => undefined));
  const name = element(
    'span',
    { title: field.description ?? label },
    label,
    element('small', {}, field.unit ?? ''),
  );
  const head = element(nested ? 'summary' : 'div', { className: 'label' }, name, reset);
  const row = element(nested ? 'details' : 'div', {}, head, control.element, issue.element);
  row.dataset.path = path.join('.');
  return {
    element: row,
    show(value) {
      const overridden = subject.isOverridden(path);
      patch(row, { className: `${nested ? 'nested' : 'field'}${overridden ? ' overridden' : ''}` });
      // A vector, a record and the like cannot be emptied by typing.
      const clearable =
        path[0] === 'components' && !field.required && (nested || field.kind === 'vector3');
      patch(reset, {
        hidden: !(overridden || (clearable && value !== undefined && !subject.isLinked)),
      });
      control.show(value);
      issue.show(value);
    },
  };
}
