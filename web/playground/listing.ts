import { element, find, messageOf } from '../shared/dom.js';
import type { Entry } from './catalog.js';

const TOKEN =
  /(\/\/.*|\/\*[\s\S]*?\*\/|'[^'\n]*'|`[^`]*`|\b(?:async|await|const|default|else|export|for|from|function|if|import|let|new|of|return|type)\b)/;

/** Splitting puts the tokens at the odd places. */
function highlight(source: string): (Node | string)[] {
  return source.split(TOKEN).map((text, i) => {
    const className = text[0] === '/' ? 'comment' : /^\w/.test(text) ? 'keyword' : 'string';
    return i % 2 === 0 ? text : element('span', { className }, text);
  });
}

/** Shows the demo's file while the address ends in #source. */
export function offerListing({ path, readSource }: Entry): void {
  const dialog = find<HTMLDialogElement>('#listing');
  const follow = async () => {
    if (location.hash === '#source') {
      const text = await readSource().then(highlight, (error) => [messageOf(error)]);
      find('#listing-text').replaceChildren(...text);
      dialog.showModal();
    } else {
      dialog.close();
    }
  };
  find('#listing-path').textContent = path;
  dialog.onclose = () => history.replaceState(null, '', location.pathname + location.search);
  addEventListener('hashchange', follow);
  follow();
}
