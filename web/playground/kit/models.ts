import { meshDataOf } from 'joysim/three';
import * as THREE from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';

async function parse(file: File): Promise<Parameters<typeof meshDataOf>[0]> {
  switch (file.name.split('.').at(-1)?.toLowerCase()) {
    case 'glb':
    case 'gltf': {
      const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
      // Only the triangles are wanted: no textures, and nothing from outside the file.
      const manager = new THREE.LoadingManager().setURLModifier((url) => {
        if (!/^(data|blob):/.test(url)) {
          throw new Error(`it needs another file, ${url}. Export it as one .glb`);
        }
        return url;
      });
      const plain = { name: 'plain', loadMaterial: async () => new THREE.MeshBasicMaterial() };
      return new GLTFLoader(manager).register(() => plain).parseAsync(await file.arrayBuffer(), '');
    }
    case 'obj': {
      const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
      return new OBJLoader().parse(await file.text());
    }
    case 'stl': {
      const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
      return new STLLoader().parse(await file.arrayBuffer());
    }
    default:
      throw new Error('this is not a .glb, .gltf, .obj or .stl file');
  }
}

/** The triangles of a model file, centred, and `size` metres along their longest side. */
export async function readModel(file: File, size: number): Promise<THREE.BufferGeometry> {
  const { positions, indices } = meshDataOf(await parse(file));
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.BufferAttribute(positions, 3))
    .setIndex(new THREE.BufferAttribute(indices, 1));
  const sides = new THREE.Box3().setFromArray(positions).getSize(new THREE.Vector3());
  const scale = size / Math.max(...sides);
  if (!(scale > 0 && scale < Infinity)) {
    throw new Error('its size is zero, or not a number');
  }
  return toCreasedNormals(geometry.center().scale(scale, scale, scale));
}
