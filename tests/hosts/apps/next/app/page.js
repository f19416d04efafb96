import { loadJoysim } from 'joysim';
import { dropBall } from '../drop.js';
import { InBrowser } from './in-browser.js';

// At each request, not just once while building.
export const dynamic = 'force-dynamic';

export default async function Page() {
  return (
    <main>
      <output id="server">{await loadJoysim().then(dropBall, String)}</output>
      <InBrowser />
    </main>
  );
}
