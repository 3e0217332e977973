// Writes the library's types as one file. The bundled libraries are not installed beside it, so it may name none.
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';

const bundle = await rollup({
  input: 'src/index.ts',
  plugins: [dts()],
  treeshake: { moduleSideEffects: false },
  logLevel: 'silent',
});
const { output } = await bundle.write({ file: 'dist/index.d.ts' });
if (output[0].imports.length) throw new Error(`The library's types import ${output[0].imports.join(', ')}`);
