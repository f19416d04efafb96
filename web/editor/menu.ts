import { element } from '../shared/dom.js';
import { button, type IconName } from './widgets.js';

export interface MenuItem {
  group: string;
  label: string;
  run(): void;
}

const MARGIN = 8;

function openMenu(opener: HTMLElement, items: MenuItem[]): void {
  const menu = element('div', { className: 'menu', role: 'menu', popover: 'auto' });
  for (const [index, { group, label, run }] of items.entries()) {
    if (group !== items[index - 1]?.group) {
      menu.append(element('h3', {}, group));
    }
    const item = button(label, () => {
      menu.hidePopover();
      run();
    });
    item.role = 'menuitem';
    menu.append(item);
  }
  menu.ontoggle = ({ newState }) => newState === 'closed' && menu.remove();
  document.body.append(menu);
  menu.showPopover();
  const { left, bottom } = opener.getBoundingClientRect();
  const within = (at: number, room: number) => `${Math.max(MARGIN, Math.min(at, room - MARGIN))}px`;
  menu.style.left = within(left, innerWidth - menu.offsetWidth);
  menu.style.top = within(bottom + 4, innerHeight - menu.offsetHeight);
  menu.querySelector('button')?.focus();
}

/** The items are asked for each time that the menu opens. */
export function menuButton(
  label: string,
  name: IconName,
  items: () => MenuItem[],
): HTMLButtonElement {
  const opener = button(label, () => openMenu(opener, items()), name);
  opener.ariaHasPopup = 'menu';
  return opener;
}
