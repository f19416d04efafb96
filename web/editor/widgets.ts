import { element } from '../shared/dom.js';
import { attempt } from './notices.js';

/** Strokes on a grid of 16 by 16. */
const ICONS = {
  open: 'M2 13V3h4l2 2h6v8z',
  save: 'M8 2v8M5 7l3 3 3-3M2.5 11v2.5h11V11',
  undo: 'M5.5 3l-3 3 3 3M3 6h7a3.5 3.5 0 010 7H7',
  redo: 'M10.5 3l3 3-3 3M13 6H6a3.5 3.5 0 000 7h3',
  add: 'M8 3v10M3 8h10',
  duplicate: 'M6 6h8v8H6zM10 3.5V2H2v8h1.5',
  delete: 'M2.5 4h11M6 4V2h4v2M4 4l.5 10h7L12 4',
  close: 'M4 4l8 8M12 4l-8 8',
  move: 'M8 1v14M1 8h14M6 3l2-2 2 2M6 13l2 2 2-2M3 6L1 8l2 2M13 6l2 2-2 2',
  rotate: 'M13.5 9A5.5 5.5 0 1112.5 4.5M13 1.5V5H9.5',
  scale: 'M2 9h5v5H2zM8 8l6-6M9.5 2H14v4.5',
  snap: 'M5.5 2v12M10.5 2v12M2 5.5h12M2 10.5h12',
  frame: 'M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3M7 7h2v2H7z',
  play: 'M4 2.5v11L13 8z',
  stop: 'M3.5 3.5h9v9h-9z',
  body: 'M8 1.5l6 3v7l-6 3-6-3v-7zM2 4.5l6 3 6-3M8 7.5v7',
  vehicle: 'M1.5 11V8l2-4h9l2 4v3zM1.5 8h13M4 11v2M12 11v2',
  light: 'M6 11.5C6 9 3.5 9 3.5 6a4.5 4.5 0 019 0c0 3-2.5 3-2.5 5.5zM6.5 14h3',
  link: 'M6.5 9.5l3-3M7 4.5l1.5-1.5a3.2 3.2 0 014.5 4.5L11.5 9M9 11.5L7.5 13A3.2 3.2 0 013 8.5L4.5 7',
  point: 'M8 3l5 5-5 5-5-5z',
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): SVGElement {
  const make = (tag: string) => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const [svg, path] = [make('svg'), make('path')];
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('class', 'icon');
  path.setAttribute('d', ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(label: string, action: () => unknown, name?: IconName): HTMLButtonElement {
  const content = name ? [icon(name), element('span', {}, label)] : [label];
  return element('button', { ariaLabel: label, onclick: () => attempt(action) }, ...content);
}

export function iconButton(
  name: IconName,
  label: string,
  action: () => unknown,
  keys?: string,
): HTMLButtonElement {
  const title = keys ? `${label} (${keys})` : label;
  return element(
    'button',
    { className: 'square', ariaLabel: label, title, onclick: () => attempt(action) },
    icon(name),
  );
}

/** Assigns only the properties that differ, so that the page changes no more than it must. */
export function patch<Target extends HTMLElement>(
  target: Target,
  properties: Partial<Target>,
): void {
  for (const key of Object.keys(properties) as (keyof Target)[]) {
    if (target[key] !== properties[key]) {
      target[key] = properties[key] as Target[keyof Target];
    }
  }
}
