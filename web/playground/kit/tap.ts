/** A pointer that moves further than this, in CSS pixels, is dragging. */
const SLOP = 8;

/** A click or a tap, but not the end of a drag or a pinch. */
export function onTap(target: HTMLElement, tap: (event: PointerEvent) => void): void {
  let down: PointerEvent | null = null;
  target.addEventListener('pointerdown', (event) => {
    down = event.isPrimary && event.button === 0 ? event : null;
  });
  target.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (down && Math.hypot(clientX - down.clientX, clientY - down.clientY) > SLOP) {
      down = null;
    }
  });
  target.addEventListener('pointerup', (event) => {
    if (down) {
      down = null;
      tap(event);
    }
  });
}
