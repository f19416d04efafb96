import { element, messageOf } from '../../shared/dom.js';

interface Range {
  min: number;
  max: number;
  step: number;
  value: number;
}

/** A demo's own buttons and figures, over the viewport. */
export class Panel {
  readonly #parent: HTMLElement;
  readonly #act: (action: () => void) => void;
  readonly #readouts = new Map<HTMLOutputElement, () => string | number>();
  readonly #problem = element('div', { role: 'alert', hidden: true });

  constructor(parent: HTMLElement, act: (action: () => void) => void) {
    this.#parent = parent;
    this.#act = act;
    parent.append(this.#problem);
  }

  /** `action` runs just before the next tick. */
  button(label: string, action: () => void): void {
    this.#problem.before(element('button', { onclick: () => this.#act(action) }, label));
  }

  readout(label: string, read: () => string | number): void {
    const output = element('output', { ariaLabel: label, ariaLive: 'off' });
    this.#readouts.set(output, read);
    this.#problem.before(element('div', {}, element('span', {}, label), output));
  }

  /** Gives the function that reads it. */
  slider(label: string, unit: string, { min, max, step, value }: Range): () => number {
    const input = Object.assign(element('input', { type: 'range' }), { min, max, step, value });
    const shown = element('div', {}, `${value}${unit}`);
    input.oninput = () => shown.replaceChildren(input.value + unit);
    this.#problem.before(element('label', {}, element('span', {}, label), input, shown));
    return () => input.valueAsNumber;
  }

  /** Takes a file that is chosen, or dropped on the page. What `open` throws is shown. */
  filePicker(label: string, accept: string, open: (file: File) => Promise<void>): void {
    const take = async (file?: File) => {
      if (file) {
        this.#problem.hidden = true;
        await open(file).catch((error) => {
          this.#problem.textContent = `${file.name}: ${messageOf(error)}`;
          this.#problem.hidden = false;
        });
      }
    };
    const input = element('input', { type: 'file', accept, hidden: true });
    input.onchange = () => {
      take(input.files?.[0]);
      input.value = '';
    };
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    });
    this.#problem.before(element('button', { onclick: () => input.click() }, label));
    this.#parent.append(input);
  }

  refresh(): void {
    for (const [output, read] of this.#readouts) {
      const text = `${read()}`;
      if (output.value !== text) {
        output.value = text;
      }
    }
  }
}
