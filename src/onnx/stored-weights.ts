// The weights of an ONNX file, found and replaced by their contents. Names would not do: an exporter stores one weight
// under different names in an encoder's file and its decoders', and a merged decoder keeps some inside its branches.
import { fromBinary, toBinary } from '@bufbuild/protobuf';
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ModelProtoSchema, TensorProto_DataLocation as DataLocation } from 'onnx-buf';
import { groupBy } from '../core/collections.js';
import { decodeTensor, externalPlaceOf, graphsIn, tensorsIn } from './decode.js';
import { bytesOf, type Tensor } from './graph.js';
import { readerBeside } from './parts.js';

export interface StoredWeight extends Omit<Tensor, 'data'> {
  readonly name: string;
  readonly digest: string;
}

export function digestOf({ type, dims, data }: Tensor): string {
  return createHash('sha256').update(`${type} ${dims.join()} `).update(data).digest('hex').slice(0, 32);
}

/** A file's initializers and the operators that it uses, those of its branches included. */
export async function inventoryOf(
  path: string,
): Promise<{ weights: StoredWeight[]; operators: Set<string> }> {
  const graphs = graphsIn(fromBinary(ModelProtoSchema, await readFile(path)).graph);
  const weights = graphs.flatMap(({ initializer }) =>
    initializer.map((stored) => {
      const tensor = decodeTensor(stored, readerBeside(path));
      return { name: stored.name, type: tensor.type, dims: tensor.dims, digest: digestOf(tensor) };
    }),
  );
  return { weights, operators: new Set(graphs.flatMap(({ node }) => node.map(({ opType }) => opType))) };
}

/**
 * Copies ONNX files and their external data to another folder. An initializer whose digest is a key of `replacements`
 * gets that tensor's numbers, and all else stays as it was.
 */
export async function copyWithWeights(
  from: string,
  to: string,
  paths: readonly string[],
  replacements: ReadonlyMap<string, Tensor>,
): Promise<void> {
  // Several graphs may share one file of data, so those are written last.
  const patches: { file: string; offset: number; bytes?: Uint8Array }[] = [];
  for (const path of paths) {
    const model = fromBinary(ModelProtoSchema, await readFile(join(from, path)));
    for (const { stored, isWeight } of graphsIn(model.graph).flatMap(tensorsIn)) {
      const replacement = isWeight
        ? replacements.get(digestOf(decodeTensor(stored, readerBeside(join(from, path)))))
        : undefined;
      const bytes = replacement && bytesOf(replacement);
      if (stored.dataLocation === DataLocation.EXTERNAL) {
        const { location, offset } = externalPlaceOf(stored);
        // Reading is what shows that the place lies within the model's folder.
        readerBeside(join(from, path))(location, offset, 0);
        patches.push({ file: join(dirname(path), location), offset, bytes });
      } else if (bytes) Object.assign(stored, { rawData: bytes, floatData: [] });
    }
    await mkdir(dirname(join(to, path)), { recursive: true });
    await writeFile(join(to, path), toBinary(ModelProtoSchema, model));
  }
  for (const [path, inFile] of groupBy(patches, ({ file }) => file)) {
    await copyContents(join(from, path), join(to, path));
    const file = await open(join(to, path), 'r+');
    try {
      for (const { offset, bytes } of inFile) if (bytes) await file.write(bytes, 0, bytes.length, offset);
    } finally {
      await file.close();
    }
  }
}

/** `copyFile` would carry over the permissions, and a cache's files are often read-only. */
export async function copyContents(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  await pipeline(createReadStream(from), createWriteStream(to));
}
