import { element } from './dom.js';

const FOLDERS = { Playground: '', Editor: 'editor/', Determinism: 'determinism/' };

/** Puts the site's header at the top of the body. */
export function addHeader(current: keyof typeof FOLDERS): HTMLElement {
  const root = FOLDERS[current] ? '../' : './';
  const links = Object.entries(FOLDERS).map(([name, folder]) =>
    element('a', { href: root + folder, ariaCurrent: name === current ? 'page' : null }, name),
  );
  const icon = element('img', { src: `${root}icon.svg`, alt: '', width: 22, height: 22 });
  const header = element(
    'header',
    { className: 'site-header' },
    element('a', { className: 'brand', href: root }, icon, 'joysim'),
    element('nav', { ariaLabel: 'Pages' }, ...links),
  );
  document.body.prepend(header);
  return header;
}
