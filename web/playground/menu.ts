import { element, find } from '../shared/dom.js';
import { CATALOG, type Entry } from './catalog.js';

/** Lists the demos, as links and for narrow screens as a menu, and labels the one that is chosen. */
export function showMenu(chosen: string | null): Entry {
  const entries = Object.values(CATALOG).flat();
  // A link to a demo that has gone still leads somewhere.
  const current = entries.find(({ name }) => name === chosen) ?? entries[0];
  const chooser = find<HTMLSelectElement>('#chooser');
  for (const [label, group] of Object.entries(CATALOG)) {
    const links = group.map(({ name, title }) =>
      element(
        'a',
        { href: `?demo=${name}`, ariaCurrent: name === current.name ? 'page' : null },
        title,
      ),
    );
    find('#demos').append(element('h2', {}, label), ...links);
    const options = group.map(({ name, title }) => new Option(title, name));
    chooser.append(element('optgroup', { label }, ...options));
  }
  chooser.value = current.name;
  chooser.onchange = () => location.assign(`?demo=${chooser.value}`);
  find('#title').textContent = current.title;
  find('#hint').textContent = current.hint;
  document.title = `${current.title} · joysim`;
  return current;
}
