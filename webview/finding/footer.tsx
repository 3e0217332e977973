import { useState } from 'preact/hooks';
import { describeRun } from '../../src/core/describe-run.js';
import { Button } from '../controls.js';
import { pictureOf } from '../picture.js';
import { useStore } from '../store.js';

export function Footer() {
  const { state, send } = useStore();
  const [failure, setFailure] = useState<string>();
  const isSound = !state.scoring.faults.length;
  const picture = () => {
    setFailure(undefined);
    pictureOf(document.querySelector('main')!).then(
      (base64) => send({ type: 'export', format: 'png', base64 }),
      () => setFailure('The picture could not be drawn.'),
    );
  };
  return (
    <div class="closing spread">
      <footer class="muted small">{describeRun(state.report)}</footer>
      <span class="row control" role="group" aria-label="Export">
        <span class="muted small" role="status">
          {failure ?? (state.exported || 'Export')}
        </span>
        <Button
          disabled={!isSound || !state.shown.edits.length}
          onClick={() => send({ type: 'export', format: 'patch' })}
        >
          Patch
        </Button>
        <Button disabled={!isSound} onClick={() => send({ type: 'export', format: 'json' })}>
          JSON
        </Button>
        <Button disabled={!isSound} onClick={picture}>
          Picture
        </Button>
      </span>
    </div>
  );
}
