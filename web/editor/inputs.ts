// The input for each kind of plain field.
import type { ComponentField } from 'joysim';
import { Color } from 'three';
import { element } from '../shared/dom.js';
import { type Value, valueAt } from './json.js';
import { patch } from './widgets.js';

export interface Control {
  readonly element: HTMLElement;
  /** Changes only what differs. */
  show(value: Value): void;
}

/** Given a function, so that a value that cannot be read fails as an edit does. */
export type Write = (value: () => Value) => void;

type MakeInput = (field: ComponentField, label: string, write: Write) => Control;

const textOf = (value: Value): string =>
  value === undefined ? '' : typeof value === 'string' ? value : JSON.stringify(value);

const number: MakeInput = (field, ariaLabel, write) => {
  const placeholder =
    typeof field.default === 'number' ? `${Number(field.default.toPrecision(4))}` : '';
  const input = element('input', { type: 'number', step: 'any', ariaLabel, placeholder });
  input.onchange = () =>
    write(() => {
      if (input.validity.badInput) {
        throw new Error(`${ariaLabel} must be a number`);
      }
      return input.value === '' ? undefined : input.valueAsNumber;
    });
  return {
    element: input,
    show: (value) => patch(input, { value: typeof value === 'number' ? `${value}` : '' }),
  };
};

const boolean: MakeInput = (field, ariaLabel, write) => {
  const input = element('input', { type: 'checkbox', ariaLabel });
  input.onchange = () => write(() => input.checked);
  return {
    element: input,
    show: (value) => patch(input, { checked: (value ?? field.default) === true }),
  };
};

const text: MakeInput = (field, ariaLabel, write) => {
  const placeholder = field.assetKinds
    ? `assets/name.${field.assetKinds[0]}`
    : textOf(field.default);
  const input = element('input', { ariaLabel, placeholder, spellcheck: false });
  input.onchange = () => write(() => input.value || undefined);
  return { element: input, show: (value) => patch(input, { value: textOf(value) }) };
};

const choice: MakeInput = (field, ariaLabel, write) => {
  const unset = new Option(field.default ? `(${field.default})` : '', '');
  const select = element(
    'select',
    { ariaLabel },
    unset,
    ...(field.choices ?? []).map((each) => new Option(each)),
  );
  select.onchange = () => write(() => select.value || undefined);
  return { element: select, show: (value) => patch(select, { value: textOf(value) }) };
};

const vector3: MakeInput = (field, label, write) => {
  let shown: Value;
  const fallback = (axis: number) => valueAt(field.default, [axis]);
  const axes = ['X', 'Y', 'Z'].map((name, axis) =>
    number({ name, kind: 'number', default: fallback(axis) }, `${label} ${name}`, (read) =>
      write(() =>
        [0, 1, 2].map(
          (each) => (each === axis ? read() : valueAt(shown, [each])) ?? fallback(each) ?? 0,
        ),
      ),
    ),
  );
  return {
    element: element('div', { className: 'vector' }, ...axes.map((axis) => axis.element)),
    show(value) {
      shown = value;
      for (const [axis, input] of axes.entries()) {
        input.show(valueAt(value, [axis]));
      }
    },
  };
};

/** Records hold linear light, and the picker sRGB. */
const color: MakeInput = (field, ariaLabel, write) => {
  const input = element('input', { type: 'color', ariaLabel });
  input.onchange = () =>
    write(() => new Color(input.value).toArray().map((each) => Number(each.toFixed(4))));
  return {
    element: input,
    show(value) {
      const channels = [0, 1, 2].map(
        (index) => Number(valueAt(value ?? field.default, [index])) || 0,
      );
      patch(input, { value: `#${new Color().fromArray(channels).getHexString()}` });
    },
  };
};

/** For data that no schema describes. */
const json: MakeInput = (field, ariaLabel, write) => {
  const placeholder = textOf(field.default ?? (field.kind === 'list' ? [] : {}));
  const area = element('textarea', { ariaLabel, placeholder, spellcheck: false, rows: 1 });
  area.onchange = () => write(() => (area.value.trim() ? JSON.parse(area.value) : undefined));
  const indent = field.kind === 'record' ? 2 : 0;
  return {
    element: area,
    show: (value) => patch(area, { value: JSON.stringify(value, null, indent) ?? '' }),
  };
};

export const INPUTS: Record<ComponentField['kind'], MakeInput> = {
  number,
  boolean,
  text,
  choice,
  vector3,
  color,
  asset: text,
  record: json,
  list: json,
};
