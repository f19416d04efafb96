// Closed meshes for baking.

/** `place` gives the point at (u, v), both from 0 to 1. The ends of each must meet or close. */
export function surfaceMesh(columns, rows, place) {
  const positions = [];
  const indices = [];
  for (let i = 0; i <= columns; i++) {
    for (let j = 0; j <= rows; j++) {
      positions.push(...place(i / columns, j / rows));
      const a = i * (rows + 1) + j;
      const b = a + rows + 1;
      indices.push(...(i < columns && j < rows ? [a, b, b + 1, a, b + 1, a + 1] : []));
    }
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

const angleOf = (share) => 2 * Math.PI * (share % 1);

/** A fat trefoil whose bounds are about as wide as tall, with 2 x columns x rows triangles. */
export function knotMesh(columns, rows) {
  return surfaceMesh(columns, rows, (u, v) => {
    const [t, around] = [angleOf(u), angleOf(v)];
    const radius = 2 + Math.cos(3 * t) + 0.6 * Math.cos(around);
    const height = 2.6 * (Math.sin(3 * t) + 0.6 * Math.sin(around) * 0.6);
    return [radius * Math.cos(2 * t), height, radius * Math.sin(2 * t)];
  });
}

/** A closed outline of [radius, height] points, turned about Y. */
export function turnedMesh(outline, columns = 48) {
  return surfaceMesh(columns, outline.length, (u, v) => {
    const [radius, height] = outline[Math.round(v * outline.length) % outline.length];
    return [radius * Math.cos(angleOf(u)), height, radius * Math.sin(angleOf(u))];
  });
}
