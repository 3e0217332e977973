// Loaded into every thread of a process. Appends the milliseconds of each run inside ONNX Runtime to a file.
import { openSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { performance } from 'node:perf_hooks';
import { isMainThread } from 'node:worker_threads';

if (!isMainThread) {
  const binding = `../bin/napi-v6/${process.platform}/${process.arch}/onnxruntime_binding.node`;
  const native = createRequire(import.meta.url)(binding);
  const log = openSync(process.env.KERNEL_LOG, 'a');
  native.InferenceSession = class extends native.InferenceSession {
    run(...args) {
      const start = performance.now();
      const result = super.run(...args);
      writeSync(log, `${performance.now() - start}\n`);
      return result;
    }
  };
}
